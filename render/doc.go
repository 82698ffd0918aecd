// Package render draws a world with Ebitengine, inside the game's own Draw.
//
//   - Show an entity: [Sprite], [Tint]
//   - Draw every sprite: [New], [Renderer.Draw], [Renderer.DrawInterpolated]
//   - Move the view: [Camera], [Camera.Follow], [Camera.Pan], [Camera.ZoomAt]
//   - Find the mouse: [Camera.Cursor], [Camera.ToWorld]
//   - Fit any window: [Camera.Layout], [Camera.Viewport]
//   - See colliders, contacts, hits and rays: [Overlay]
//
// Nothing here changes what a simulation computes, and a server need not import it.
package render
