export interface PullRequestState {
  tree: string;
}
