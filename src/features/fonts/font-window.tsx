import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef } from "react";
import { type ToolWindowProps, useCell, useSize } from "../../ui/index.ts";
import { RangeSlider } from "../inspector/editor.tsx";
import type { FontSession } from "./font-session.ts";
import "./fonts.css";
import type { Font } from "./schema.ts";

type Props = ToolWindowProps<FontSession>;

const CELL = 60;
const GLYPH_SIZE = 28;

const codeOf = (codePoint: number): string => `U+${codePoint.toString(16).toUpperCase().padStart(4, "0")}`;

/** From the outlines that a Text is made of, so that no other font can stand in for a missing letter. */
function Lettering({ font, text, size }: { font: Font; text: string; size: number }): ReactNode {
  try {
    const { glyphs, width } = font.shape(text);
    const height = font.ascent + font.descent;
    const contours = glyphs.flatMap(({ id, x, y }) =>
      font
        .outlineOf(id)
        .map((points) => `M${points.map((at) => `${(x + at.x).toFixed(4)} ${(-y - at.y).toFixed(4)}`)}Z`),
    );
    // An accent has no width, and lies to the left of its place.
    const [left, across] = width > 0 ? [0, width] : [-0.6, 0.8];
    return (
      <svg
        aria-hidden="true"
        width={across * size}
        height={height * size}
        viewBox={`${left} ${-font.ascent} ${across} ${height}`}
      >
        <path d={contours.join("")} />
      </svg>
    );
  } catch {
    return <span className="font-missing">Damaged</span>;
  }
}

function GlyphTable({ session }: Props): ReactNode {
  const font = useCell(session.font);
  const table = useRef<HTMLElement>(null);
  const columns = Math.max(Math.floor((useSize(table).width - 12) / CELL), 1);
  const rows = useVirtualizer({
    count: Math.ceil(font.codePoints.length / columns),
    getScrollElement: () => table.current,
    estimateSize: () => CELL,
  });
  const add = (codePoint: number): void =>
    session.sample.set(session.sample.value + String.fromCodePoint(codePoint));
  return (
    <section ref={table} className="font-glyphs" aria-label="Glyphs">
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            className="font-row"
            style={{ top: start, height: CELL, gridTemplateColumns: `repeat(${columns}, 1fr)` }}
          >
            {font.codePoints.slice(index * columns, (index + 1) * columns).map((point) => (
              <button type="button" key={point} data-tip="Add it to the sample" onClick={() => add(point)}>
                <Lettering font={font} text={String.fromCodePoint(point)} size={GLYPH_SIZE} />
                <small>{codeOf(point)}</small>
              </button>
            ))}
          </div>
        ))}
      </div>
    </section>
  );
}

export function FontWindow({ session }: Props): ReactNode {
  const [font, sample, size] = [useCell(session.font), useCell(session.sample), useCell(session.size)];
  const missing = font.missingFrom(sample);
  return (
    <>
      <div className="panel-toolbar font-bar">
        <input
          className="text-field"
          aria-label="Sample"
          placeholder="Type a sample"
          maxLength={200}
          data-first-focus
          value={sample}
          onChange={({ target }) => session.sample.set(target.value)}
        />
        <RangeSlider label="Size" min={8} max={96} value={size} onChange={(next) => session.size.set(next)} />
        <output>{`${size} px`}</output>
      </div>
      <div className="font-sample" role="img" aria-label="Sample line">
        <Lettering font={font} text={sample} size={size} />
      </div>
      <p className="font-facts">
        <span>{`${font.name}, ${font.codePoints.length.toLocaleString("en")} characters`}</span>
        {missing.length > 0 && (
          <span className="font-missing ellipsis">{`Not in this font: ${missing.join(" ")}`}</span>
        )}
      </p>
      <GlyphTable session={session} />
    </>
  );
}
