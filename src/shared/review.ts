export interface ChangeCount {
  files: number;
  added: number;
  removed: number;
}
