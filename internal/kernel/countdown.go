package kernel

// Countdown takes dt off each timer that is above floor. It lists the rows of
// the others, NaNs among them, in rows, and returns that part of it.
func Countdown(rows []uint32, timers []*float64, dt, floor float64) []uint32 {
	done, count := 0, 0
	if useAVX2 {
		done, count = len(timers)&^3, countdownAVX2(rows[:len(timers)], timers, dt, floor)
	}
	return countdownGo(rows[:count], timers, dt, floor, done)
}

func countdownGo(rows []uint32, timers []*float64, dt, floor float64, row int) []uint32 {
	for ; row < len(timers); row++ {
		if timer := timers[row]; *timer > floor {
			*timer -= dt
		} else {
			rows = append(rows, uint32(row))
		}
	}
	return rows
}
