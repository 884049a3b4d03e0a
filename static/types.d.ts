// The types that every layer speaks of, so that JSDoc can name them without importing them.

type Model = import("./js/scene/scene.js").Model;
type Names = import("./js/scene/scene.js").Names;
type Pair = import("./js/scene/scene.js").Pair;
type Point = import("./js/scene/scene.js").Point;
type Recipe = import("./js/scene/scene.js").Recipe;
type Rectangle = import("./js/scene/scene.js").Rectangle;
type Row = import("./js/scene/scene.js").Row;
type Scene = import("./js/scene/scene.js").Scene;
type ClassIndex = import("./js/scene/scene.js").ClassIndex;
type Task = import("./js/scene/tasks.js").Task;
type View = import("./js/scene/scene.js").View;
type PanelSettings = import("./js/scene/document.js").PanelSettings;
type Setup = import("./js/scene/document.js").Setup;
type Preferences = import("./js/store.js").Preferences;
type State = import("./js/store.js").State;
type Store = import("./js/store.js").Store;
type PointStats = import("./js/api/result.js").PointStats;
type Fit = import("./js/api/result.js").Fit;
type Result = import("./js/api/result.js").Result;
type Scaling = import("./js/api/result.js").Scaling;
type Failure = import("./js/api/client.js").Failure;
type Painter = import("./js/plot/painter.js").Painter;
type Mark = import("./js/plot/marks.js").Mark;
type PlotStyle = import("./js/plot/style.js").PlotStyle;
type Viewport = import("./js/plot/viewport.js").Viewport;
type Axes = import("./js/plot/plane-drawing.js").Axes;
type Overlay = import("./js/shown-model.js").Overlay;
type ShownModel = import("./js/shown-model.js").ShownModel;
type Tested = import("./js/plot/test-points.js").Tested;
type Slice<T> = import("./js/store.js").Slice<T>;

/** In offline.js alone. */
declare const SITE: { build: string; pages: string[]; files: string[] };
