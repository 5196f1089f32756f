export interface RunState {
  url: string;
}
