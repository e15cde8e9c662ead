// As much of Cytoscape.js as graph.js uses. The page loads it from its WebJar.
declare namespace Cytoscape {
  type Point = { x: number; y: number };

  interface Elements {
    id(): string;
    position(at?: Point): Point;
    positions(place: (node: Elements) => Point): void;
    boundingBox(): { w: number; h: number };
    addClass(name: string): void;
    removeClass(name: string): void;
    remove(): void;
  }

  interface Graph {
    add(elements: { data: object }[]): void;
    elements(): Elements;
    nodes(): Elements;
    edges(): Elements;
    getElementById(id: string): Elements;
    style(rules: { selector: string; style: Record<string, string | number> }[]): void;
    layout(options: { name: string; [option: string]: unknown }): { run(): void };
    on(event: string, listener: () => void): void;
    on(event: string, selector: string, listener: (event: { target: Elements }) => void): void;
    resize(): void;
    fit(elements: undefined, margin: number): void;
    center(): void;
    zoom(): number;
    zoom(to: number | { level: number; renderedPosition: Point }): void;
  }
}

declare function cytoscape(options: { container: HTMLElement; [option: string]: unknown }): Cytoscape.Graph;
