// Shows the note in index.html in a browser that is too old for the page. It is not bundled, and must stay ES5.
(function () {
  var root = document.getElementById("root");

  function showNote() {
    document.getElementById("old-browser").removeAttribute("hidden");
    // Without its root, the page does not start.
    if (root.parentNode) root.parentNode.removeChild(root);
  }

  // The newest features that the page and its workers need. AbortSignal.any came last in Firefox and Safari, and
  // URL.canParse in Chrome.
  var isRecent = window.AbortSignal && AbortSignal.any && window.URL && URL.canParse && [].toSorted && window.Worker;
  if (!isRecent) showNote();

  window.addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError && !root.firstChild) showNote();
  });
})();
