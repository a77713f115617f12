import { useFrame, useThree } from "@react-three/fiber";
import { type Level, type LevelSource, loadLevel } from "plinth-editor/runtime";
import { Fragment, type ReactNode, useEffect, useState } from "react";

interface Props {
  readonly source: LevelSource;
  /** Is mounted anew whenever the level reloads or changes scene. */
  children?(level: Level): ReactNode;
}

/** Copy this into your game. It loads a level, steps it at each frame, and frees it when it is unmounted. */
export function PlinthLevel({ source, children }: Props): ReactNode {
  const renderer = useThree((state) => state.gl);
  const [shown, setShown] = useState<{ level: Level; loads: number }>();
  useEffect(() => {
    const loading = loadLevel(source, { renderer, simulate: true });
    let loads = 0;
    let isWanted = true;
    void loading.then((level) => isWanted && level.onLoad(() => setShown({ level, loads: ++loads })));
    return () => {
      isWanted = false;
      setShown(undefined);
      void loading.then((level) => level.dispose());
    };
  }, [source, renderer]);
  useFrame(({ camera }, seconds) => shown?.level.update(camera, seconds));
  if (!shown) return null;
  return (
    <>
      <primitive object={shown.level.root} />
      <Fragment key={shown.loads}>{children?.(shown.level)}</Fragment>
    </>
  );
}
