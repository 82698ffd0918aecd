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

// CountdownDense is Countdown for timers that lie side by side, each at the start
// of stride words, which is 1 or 2.
func CountdownDense(rows []uint32, words []float64, stride int, dt, floor float64) []uint32 {
	n, row, count := len(words)/stride, 0, 0
	if useAVX2 {
		row, count = n&^3, countdownDenseAVX2(rows[:n], words, stride, dt, floor)
	}
	for rows = rows[:count]; row < n; row++ {
		rows = countDown(rows, row, &words[row*stride], dt, floor)
	}
	return rows
}

func countdownGo(rows []uint32, timers []*float64, dt, floor float64, row int) []uint32 {
	for ; row < len(timers); row++ {
		rows = countDown(rows, row, timers[row], dt, floor)
	}
	return rows
}

func countDown(rows []uint32, row int, timer *float64, dt, floor float64) []uint32 {
	if *timer > floor {
		*timer -= dt
		return rows
	}
	return append(rows, uint32(row))
}
