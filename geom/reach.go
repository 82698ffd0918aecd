package geom

import "math"

// TimeToReach returns the seconds it takes to cover distance at speed. Both are
// signed, along one line. At a standstill or moving away, ok is false.
func TimeToReach(distance, speed float64) (time float64, ok bool) {
	if distance == 0 {
		return 0, true
	}
	if time = distance / speed; time > 0 && !math.IsInf(time, 1) {
		return time, true
	}
	return 0, false
}

// SpeedToReach returns the speed that covers distance in time seconds. If there
// is a way to go and no time for it, ok is false.
func SpeedToReach(distance, time float64) (speed float64, ok bool) {
	if distance == 0 && time >= 0 {
		return 0, true
	}
	if speed = distance / time; time > 0 && math.Abs(speed) <= math.MaxFloat64 {
		return speed, true
	}
	return 0, false
}

// Intercept returns where, and after how many seconds, a straight shot at the
// given speed can first meet a target that keeps its velocity. If the target
// outruns the shot, ok is false.
func Intercept(from Vec2, speed float64, target, targetVelocity Vec2) (point Vec2, time float64, ok bool) {
	// The shot matches the target's speed across the line of sight, and closes
	// the distance with the speed that it has left.
	offset := target.Sub(from)
	sight := offset.WithLength(1)
	across := math.Abs(sight.Cross(targetVelocity))
	if !(across <= speed) {
		return Vec2{}, 0, false
	}
	closing := math.Sqrt((speed-across)*(speed+across)) - sight.Dot(targetVelocity)
	// A target as fast as the shot and not approaching leaves only rounding error.
	if time, ok = TimeToReach(offset.Length(), beyond(speed*0x1p-44, closing)); !ok {
		return Vec2{}, 0, false
	}
	return target.Add(targetVelocity.Scale(time)), time, true
}
