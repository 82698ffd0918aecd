package kernel

// Probe is a query against the lanes of nodes. Each kernel returns a mask of the
// lanes that pass, among those on Layers.
type Probe struct {
	Box
	InverseMove Vec // For Entering: 1/move, large but finite where that is 0.
	Layers      uint32
}

// Overlapping returns the lanes that overlap the probe's box.
func Overlapping(n *Node, p *Probe) uint32 {
	if useAVX2 {
		return overlappingAVX2(n, p)
	}
	return n.touching(&p.Box, 0, p.Layers)
}

// Entering returns the lanes that the probe's box enters within the fraction
// limit of its move, and sets times to when.
func Entering(n *Node, p *Probe, limit float64, times *[Lanes]float64) uint32 {
	if useAVX2 {
		return enteringAVX2(n, p, limit, times)
	}
	return enteringGo(n, p, limit, times)
}

func enteringGo(n *Node, p *Probe, limit float64, times *[Lanes]float64) (mask uint32) {
	for lane := Lanes - 1; lane >= 0; lane-- {
		x0, x1 := (n.MinX[lane]-p.Max.X)*p.InverseMove.X, (n.MaxX[lane]-p.Min.X)*p.InverseMove.X
		y0, y1 := (n.MinY[lane]-p.Max.Y)*p.InverseMove.Y, (n.MaxY[lane]-p.Min.Y)*p.InverseMove.Y
		times[lane] = max(min(x0, x1), min(y0, y1), 0)
		mask = mask<<1 | bit(times[lane] <= min(max(x0, x1), max(y0, y1), limit))&bit(n.Is[lane]&p.Layers != 0)
	}
	return mask
}

// Near returns the lanes whose squared distance from the probe's box is at most
// limit, and sets squares to it.
func Near(n *Node, p *Probe, limit float64, squares *[Lanes]float64) uint32 {
	if useAVX2 {
		return nearAVX2(n, p, limit, squares)
	}
	return nearGo(n, p, limit, squares)
}

func nearGo(n *Node, p *Probe, limit float64, squares *[Lanes]float64) (mask uint32) {
	for lane := Lanes - 1; lane >= 0; lane-- {
		x := max(n.MinX[lane]-p.Max.X, p.Min.X-n.MaxX[lane], 0)
		y := max(n.MinY[lane]-p.Max.Y, p.Min.Y-n.MaxY[lane], 0)
		squares[lane] = float64(x*x) + float64(y*y)
		mask = mask<<1 | bit(squares[lane] <= limit)&bit(n.Is[lane]&p.Layers != 0)
	}
	return mask
}
