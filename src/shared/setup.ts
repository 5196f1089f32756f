export interface SetupState {
  command: string;
}
