// Saying so if the page cannot run. This is a classic script, in the JavaScript of 2009, so that any browser runs it.

(function () {
  var page = document.documentElement;
  // These are the newest features that the page uses, in each family of browsers.
  var able = "toSorted" in [] && "CSS" in window &&
    CSS.supports("container-type", "inline-size") && CSS.supports("color", "oklch(0 0 0)") && CSS.supports("selector(:has(a))");
  if (!able) page.className = "too-old";
  addEventListener("error", function (event) {
    if (able && event.target instanceof HTMLScriptElement) page.className = "unloaded";
  }, true);
})();
