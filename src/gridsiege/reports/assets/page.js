// A saved page: the address names the open section, so that a reload or a shared link finds it again.
function openSection(hash) {
  const section = document.getElementById(hash.slice(1));
  if (section?.matches(".section")) section.open = true;
  return section;
}

// A link only opens its section. The browser scrolls to it, and so knows where Back returns to.
for (const link of document.querySelectorAll("a[href^='#section-']")) link.onclick = () => void openSection(link.hash);
for (const section of document.querySelectorAll(".section")) {
  section.querySelector("summary").onclick = () => {
    if (!section.open) history.replaceState(null, "", `#${section.id}`);
    else if (location.hash === `#${section.id}`) history.replaceState(null, "", location.href.split("#")[0]);
  };
  section.querySelector(".back").onclick = (event) => {
    event.preventDefault();
    history.replaceState(null, "", location.href.split("#")[0]);
    const link = document.querySelector(`a[href='#${section.id}']`);
    link.focus({ preventScroll: true });
    link.scrollIntoView({ block: "center" });
  };
}
addEventListener("hashchange", () => openSection(location.hash)?.scrollIntoView());
startBlocks(document);
openSection(location.hash)?.scrollIntoView();
