export interface LandingState {
  tree: string;
}
