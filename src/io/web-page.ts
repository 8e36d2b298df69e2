const TAGS = "html|head|body|meta|title|link|script|style|form|table|div|span|center|h1|p";

/** How HTML starts, also behind comments or an XML declaration. A header such as `<TITLE>,<DATE>` is none. */
export const WEB_PAGE_START = new RegExp(
  `^\\s*(<\\?xml[^>]*>\\s*)?(<!--|<!doctype\\s+html|<(${TAGS})(\\s|>(?![,;|]|\\t<)))`,
  "i",
);
