export interface CheckState {
  tree: string;
}
