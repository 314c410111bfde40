// Sets a rule sheet and its parts. All of its text comes as strings, from the input "sheet".
#let data = json(bytes(sys.inputs.sheet))
#let (short, long) = data.paper.map(side => side * 1mm)
#let margin = data.margin * 1mm
#let cut = 0.3pt + luma(90)
#let picture(svg, ..size) = image(bytes(svg), format: "svg", ..size)
#let capital(words) = if words == "" { "" } else { upper(words.first()) + words.slice(words.first().len()) }

#set document(title: data.title)
#set text(font: json(bytes(sys.inputs.fonts)), size: 9pt, lang: "en")
#set par(leading: 0.6em, spacing: 0.85em)
#set list(marker: ([•], [–]), spacing: 0.7em)
#set enum(spacing: 0.7em)
#set page(width: short, height: long, margin: 18mm, footer: context {
  set text(7pt, luma(70))
  grid(columns: (1fr, auto), data.title, counter(page).display())
})
#show heading.where(level: 1): set text(19pt)
#show heading.where(level: 2): it => block(above: 1.5em, below: 0.9em, width: 100%, sticky: true,
  stroke: (bottom: 0.7pt), inset: (bottom: 4pt), text(12pt, it.body))
#show heading.where(level: 3): set text(9.5pt)

// The rules

#let points(items, numbered) = {
  let bodies = items.map(item => {
    if item.name != "" { strong(capital(item.name) + ": ") }
    item.text
    if item.points.len() > 0 { points(item.points, false) }
  })
  if numbered { enum(tight: false, ..bodies) } else { list(tight: false, ..bodies) }
}

// As large as fits.
#let fitted(svg, width, height) = context {
  let size = measure(picture(svg))
  picture(svg, width: size.width * calc.min(width / size.width, height / size.height, 1.1))
}

#let position(it) = block(breakable: false, above: 1.2em, {
  let caption = {
    if it.title != "" { par(strong(it.title)) }
    for line in it.lines { par(line) }
  }
  if it.svg == "" { caption } else if it.is_small {
    grid(columns: (64mm, 1fr), gutter: 5mm, fitted(it.svg, 64mm, 64mm), caption)
  } else {
    fitted(it.svg, 150mm, 95mm)
    caption
  }
})

#let cell-of(it) = if type(it) == str { it } else {
  for svg in it { box(picture(svg, width: 9mm, height: 9mm, fit: "contain")) }
}

#heading(level: 1, data.title)
#for (at, it) in data.blocks.enumerate() {
  if it.type == "Heading" { heading(level: it.level, it.text) }
  if it.type == "Paragraph" {
    set text(if it.is_aside { luma(70) } else { black }, dir: if it.is_rtl { rtl } else { ltr })
    block(width: 100%, sticky: it.is_aside or it.text.ends-with(":"), it.text)
  }
  if it.type == "Points" { points(it.points, it.numbered) }
  if it.type == "Figure" { position(it) }
  if it.type == "Table" {
    table(columns: it.headings.len(), align: horizon, stroke: (x: none, y: 0.3pt + luma(150)),
      table.header(..it.headings.map(strong)), ..it.rows.map(row => row.map(cell-of)).sum(default: ()))
  }
}

// The parts

#let ruler = box({
  box(width: 50mm, height: 1.6mm, stroke: (left: 0.6pt, right: 0.6pt, bottom: 0.6pt))
  h(2mm)
  [This is 50 mm if printed at 100%.]
})

// Short lines outside each corner, which point along the sides to cut.
#let cut-marks(width, height) = for (x, outwards) in ((0mm, -1), (width, 1)) {
  for (y, down) in ((0mm, -1), (height, 1)) {
    place(line(start: (x + outwards * 1mm, y), end: (x + outwards * 6mm, y), stroke: 0.5pt))
    place(line(start: (x, y + down * 1mm), end: (x, y + down * 6mm), stroke: 0.5pt))
  }
}

#let board(it) = {
  let (width, height) = (it.width / it.columns * 1mm, it.height / it.rows * 1mm)
  let whole = picture(it.svg, width: it.width * 1mm, height: it.height * 1mm, fit: "stretch")
  for row in range(it.rows) {
    for column in range(it.columns) {
      page(flipped: it.landscape, margin: margin, footer: none, place(center + horizon, box(width: width, height: height, {
        set align(left + top)
        set text(7pt)
        place(box(width: width, height: height, clip: true,
          place(dx: -column * width, dy: -row * height, box(width: it.width * 1mm, height: it.height * 1mm, whole))))
        cut-marks(width, height)
        let label = if it.rows * it.columns == 1 [Board] else [
          Row #(row + 1) of #it.rows, column #(column + 1) of #it.columns. Cut at the marks, and join.
        ]
        place(dx: 2mm, dy: -5mm, box(width: 180mm, label))
        place(dx: 2mm, dy: height + 3mm, box(width: 120mm, ruler))
      })))
    }
  }
}

#let group(title, items) = {
  block(sticky: true, above: 4mm, below: 2mm, strong(title))
  block(par(leading: 1.5mm, items.join(h(1.5mm, weak: true) + sym.zws)))
}

#let token(it) = {
  let (width, height) = (it.width * 1mm, it.height * 1mm)
  if it.is_disc {
    box(width: width, height: height, stroke: cut, radius: 50%, if it.svg != "" {
      place(center + horizon, picture(it.svg, width: width * 1.12, height: height * 1.12, fit: "contain"))
    })
  } else { box(picture(it.svg, width: width, height: height, fit: "stretch")) }
}

// Shrinks what is too long for its card.
#let within(body) = layout(room => {
  let factor = (1, 0.85, 0.7, 0.55, 0.4, 0.25).find(it => it * measure(body, width: room.width / it).height <= room.height)
  let factor = if factor == none { 0.15 } else { factor }
  scale(factor * 100%, reflow: true, box(width: room.width / factor, body))
})

#let card(deck, face) = {
  let (width, height) = if deck.is_small { (28mm, 38mm) } else { (59mm, 40mm) }
  box(width: width, height: height, stroke: cut, inset: 2.5mm, baseline: bottom, {
    place(bottom + right, dy: 1mm, text(5.5pt, luma(70), deck.name))
    align(center + horizon, within({
      set par(leading: 0.5em, spacing: 0.7em)
      par(strong(text(if deck.is_small and face.title.len() < 5 { 22pt } else { 10pt }, face.title)))
      let words = for line in face.lines { par(text(7.5pt, line)) }
      if face.svg == "" { words } else if face.lines.len() == 0 { picture(face.svg, width: 11mm) } else {
        grid(columns: (23mm, 1fr), gutter: 2mm, picture(face.svg, width: 23mm), words)
      }
      if face.cells.len() > 0 {
        let columns = calc.min(face.cells.len(), calc.max(5, calc.ceil(calc.sqrt(face.cells.len()))))
        grid(columns: (1fr,) * columns, inset: (y: 2mm), stroke: cut, ..face.cells.map(text.with(11pt)))
      }
    }))
  })
}

#if data.parts != none {
  if data.parts.board != none { board(data.parts.board) }
  if data.parts.tokens.len() + data.parts.cards.len() > 0 {
    set page(margin: (x: margin, top: margin, bottom: margin + 4mm))
    heading(level: 2, "To cut out")
    text(7pt, ruler)
    parbreak()
    for it in data.parts.tokens {
      let items = (token(it),) * it.count
      if it.count * (it.width + 1.5) > 100 { group(it.title, items) } else {
        // Few enough to share a line with others.
        box(inset: (right: 5mm, y: 1.5mm), stack(spacing: 2mm, strong(it.title), items.join(h(1.5mm))))
        sym.zws
      }
    }
    for deck in data.parts.cards { group(deck.title, deck.faces.map(card.with(deck))) }
  }
}
