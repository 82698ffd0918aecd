// Package geom is the 2D math of a game. It knows no ECS.
//
// x points right and y points down, as on Ebitengine's screen. Every function
// gives the same bits on every machine.
//
//   - Points and vectors: [Vec2], [Polar]
//   - Headings and turns: [Angle], [Deg]
//   - Rectangles: [Rect], [RectFromCorner], [RectFromCenter]
//   - Contacts, sweeps and rays: [Shape]
package geom
