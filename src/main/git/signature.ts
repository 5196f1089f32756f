/** The environment for Weft's hidden commits, so that they need no `user.name`. */
export const SIGNATURE = {
  GIT_AUTHOR_NAME: 'Weft',
  GIT_AUTHOR_EMAIL: 'weft@localhost',
  GIT_COMMITTER_NAME: 'Weft',
  GIT_COMMITTER_EMAIL: 'weft@localhost',
};
