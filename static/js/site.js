// Some pages keep their state in the URL as it changes, and switching language must keep it.
const languageLink = document.querySelector(".language-switch");

languageLink?.addEventListener("click", () => {
  const url = new URL(location.href);
  url.searchParams.set("lang", languageLink.dataset.code);
  languageLink.href = url;
});
