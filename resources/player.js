// Plays a recording. It works nothing out: every picture and number was made by linreg, which also escaped all text.
(async () => {
  const find = (selector) => document.querySelector(selector);
  const bytes = Uint8Array.from(atob(find("#recording").textContent), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { scenes, pieces } = await new Response(unpacked).json();
  const slider = find("#slider input"), timeline = find("#timeline");
  let place = 0, value = 0, step = 0, asking = false, timer = null;
  const take = () => scenes[place].takes?.[value];
  const last = () => (take()?.frames.length ?? 1) - 1;

  function fill(element, number) {
    if (element.dataset.piece !== String(number)) element.innerHTML = pieces[(element.dataset.piece = number)];
  }

  function keep(parent, count, tag) {
    while (parent.children.length > count) parent.lastChild.remove();
    while (parent.children.length < count) parent.append(document.createElementNS("http://www.w3.org/2000/svg", tag));
    return [...parent.children];
  }

  function draw() {
    const scene = scenes[place];
    find("#card").hidden = !scene.title;
    find("#scene").hidden = Boolean(scene.title);
    find("#reveal").hidden = !asking;
    find("#transport").hidden = asking || !last();
    find("#place").textContent = `${place + 1} / ${scenes.length}`;
    find("#previous").disabled = !place && (asking || !take()?.asked);
    find("#next").disabled = place === scenes.length - 1 && !asking;
    find("#play").textContent = timer ? "❚❚" : "▶\ufe0e";
    if (scene.title) {
      find("#card h1").innerHTML = scene.title;
      find("#card p").innerHTML = scene.subtitle;
      return;
    }
    const frame = asking ? take().asked : take().frames[step];
    keep(find("#views"), frame.views.length, "svg").forEach((picture, view) => {
      picture.setAttribute("viewBox", `0 0 ${scene.size.join(" ")}`);
      keep(picture, frame.views[view].length, "g").forEach((layer, index) => fill(layer, frame.views[view][index]));
    });
    for (const name of ["readout", "panel", "caption"]) fill(find(`#${name}`), frame[name]);
    find("#panel").hidden = !pieces[frame.panel];
    find("#slider").hidden = scene.takes.length < 2;
    find("#slider span").textContent = take().label;
    Object.assign(slider, { max: scene.takes.length - 1, value });
    Object.assign(timeline, { max: last(), value: step });
  }

  function seek(wanted, playing = false) {
    clearTimeout(timer);
    step = Math.min(Math.max(wanted, 0), last());
    timer = playing && step < last() ? setTimeout(() => seek(step + 1, true), step < 12 ? 380 : 160) : null;
    draw();
  }

  function show(number, asked) {
    place = Math.min(Math.max(number, 0), scenes.length - 1);
    value = scenes[place].chosen ?? 0;
    asking = asked && Boolean(take()?.asked);
    scrollTo(0, 0); // on a phone the words are at the top
    seek(take()?.first ?? 0, !asking && scenes[place].plays);
  }

  function reveal() {
    asking = !asking && Boolean(take()?.asked);
    scrollTo(0, 0);
    seek(take()?.first ?? 0, !asking && scenes[place].plays);
  }

  function slide(wanted) {
    if (!take()) return;
    const [atEnd, before] = [step === last() && step > 0, step];
    value = Math.min(Math.max(wanted, 0), scenes[place].takes.length - 1);
    seek(atEnd || timer || before > 5 ? last() : before);
  }

  const commands = {
    reveal,
    play: () => asking || seek(step === last() ? 0 : step, !timer),
    back: () => asking || seek(step - 1),
    forward: () => asking || seek(step + 1),
    next: () => (asking ? reveal() : place < scenes.length - 1 && show(place + 1, true)),
    previous: () => (!asking && take()?.asked ? reveal() : show(place - 1, true)),
  };
  const keys = {
    " ": commands.play, r: reveal, R: reveal, ArrowLeft: commands.back, ArrowRight: commands.forward,
    PageDown: commands.next, PageUp: commands.previous, Home: () => seek(0), End: () => seek(last()),
    "]": () => slide(value + 1), "[": () => slide(value - 1),
  };
  for (const [name, command] of Object.entries(commands)) find(`#${name}`).onclick = command;
  timeline.oninput = () => seek(Number(timeline.value));
  slider.oninput = () => slide(Number(slider.value));
  document.onkeydown = (event) => {
    const owned = event.target === slider ? /^(Arrow|Home|End)/ : event.target.matches("button:focus-visible") ? /^ $/ : null;
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey || owned?.test(event.key)) return;
    event.preventDefault();
    keys[event.key]();
  };
  show(0, true);
})();
