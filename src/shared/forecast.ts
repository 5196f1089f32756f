export interface Forecast {
  tree: string;
}
