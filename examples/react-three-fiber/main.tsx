import project from "virtual:plinth";
import { Canvas } from "@react-three/fiber";
import type { Level } from "plinth-editor/runtime";
import { type ReactNode, StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { NeutralToneMapping, type Object3D } from "three";
import { PlinthLevel } from "./plinth-level.tsx";

/** A claimed node is an ordinary object, so it takes props and pointer events. */
function Door({ level, onChange }: { level: Level; onChange(text: string): void }): ReactNode {
  const [door] = useState<Object3D>(() => level.claim("Door"));
  const [isOpen, setOpen] = useState(false);
  useEffect(() => onChange(isOpen ? "The door is open" : "Click the blue door"), [isOpen, onChange]);
  // biome-ignore lint/a11y/noStaticElementInteractions: it is a three.js object, and no element of the page
  return <primitive object={door} position-x={isOpen ? -1.6 : 0} onClick={() => setOpen(!isOpen)} />;
}

function Game(): ReactNode {
  const [text, setText] = useState("Loading");
  return (
    <>
      <Canvas
        shadows="percentage"
        gl={{ toneMapping: NeutralToneMapping }}
        camera={{ position: [0, 3, 7.5], fov: 55 }}
      >
        <PlinthLevel source={project}>{(level) => <Door level={level} onChange={setText} />}</PlinthLevel>
      </Canvas>
      <output>{text}</output>
    </>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Game />
  </StrictMode>,
);
