import { CONTENT_POLICY } from "../src/cli/serve/policy.ts";

const CHARSET = /<meta charset=[^>]*>/;

/** Puts the policy in the built page, ahead of all that it governs. The development server needs inline scripts. */
export const contentPolicy = () => ({
  name: "content-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace(CHARSET, `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}" />`),
});
