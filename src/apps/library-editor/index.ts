// What `plinth-editor/editor` exports. Every name here is a promise to users.
export {
  circlePoints,
  defineHandleProvider,
  defineVisualiser,
  fieldHandle,
  type Gesture,
  handleProviders,
  nodeIcons,
  overlays,
  visualisers,
} from "../../editor/index.ts";
export {
  addMode,
  Button,
  barItems,
  CommandButton,
  EmptyState,
  Icon,
  icons,
  panels,
  Segmented,
  useCell,
  useEditor,
  useSignal,
} from "../../ui/index.ts";
