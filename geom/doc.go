// Package geom is the 2D math of a game. It knows no ECS.
//
// x points right and y points down, as on Ebitengine's screen. Every function
// gives the same bits on every machine.
//
//   - Points and vectors: [Vec2], [Polar]
//   - Headings and turns: [Angle], [Deg]
//   - Rectangles: [Rect], [RectFromCorner], [RectFromCenter]
//   - Contacts, sweeps and rays: [Shape], [Box], [Disc]
//   - Getting there: [TimeToReach], [SpeedToReach], [Intercept]
//   - Ballistics: [Trajectory], [LaunchAngles], [DragKeeping]
//   - Sprite frames and pixels: [Angle.Frame], [FrameAngle], [Vec2.Snap]
//   - Scaling: [Vec2.ScaleToWidth], [Vec2.ScaleToHeight], [Rect.Fit], [Letterbox]
//   - Other engines' conventions: [Vec2.FlipY], [Angle.ClockwiseDegrees], [FromClockwiseDegrees]
package geom
