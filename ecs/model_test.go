package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
)

// stats are the components of the model. Health is packed from the start, mana
// from some point on, and gold never.
var stats = [...]*donburi.ComponentType[int]{health, mana, gold}

// record is what the model knows of one entity.
type record struct {
	entity         donburi.Entity
	values         [len(stats)]int  // 0 where it lacks the component.
	kept           [len(stats)]*int // Pointers that must stay live.
	packed, doomed bool
	mayMove        bool // It has been packed since the last step.
}

// model does the same to a world and to records of it.
type model struct {
	*game
	random   *rand.Rand
	records  []*record
	deferred []func()
	issuer   donburi.World // Sees the same births and deaths, by Donburi's calls alone.
	serial   int

	births, deaths int
}

func TestMixedDonburiAndEngineCallsNeverLoseOrSwapAValue(t *testing.T) {
	for _, callbacks := range []bool{false, true} {
		t.Run(fmt.Sprint("callbacks=", callbacks), func(t *testing.T) {
			for seed := range uint64(150) {
				runModel(t, seed, callbacks)
			}
		})
	}
}

func runModel(t *testing.T, seed uint64, callbacks bool) {
	defer func() {
		if t.Failed() {
			t.Log("seed", seed)
		}
	}()
	m := newModel(t, seed)
	created, removed := 0, 0
	if callbacks {
		m.raw.OnCreate(func(donburi.World, donburi.Entity) { created++ })
		m.raw.OnRemove(func(_ donburi.World, e donburi.Entity) {
			removed++
			m.verifyRecord(m.records[slices.IndexFunc(m.records, func(r *record) bool { return r.entity == e })])
		})
	}
	for range 300 {
		m.act()
		m.verify()
	}
	if callbacks && (created != m.births || removed != m.deaths) {
		t.Fatalf("callbacks saw %d births and %d deaths, want %d and %d", created, removed, m.births, m.deaths)
	}
}

func newModel(t *testing.T, seed uint64) *model {
	m := &model{random: rand.New(rand.NewPCG(seed, 0)), issuer: donburi.NewWorld()}
	raw := donburi.NewWorld()
	// Donburi's Create panics in an archetype that its AddComponent filled first.
	for shape := range 1 << (len(stats) + 1) {
		raw.Remove(raw.Create(layoutOf(shape)...))
		m.issuer.Remove(m.issuer.Create(unit))
	}
	m.game = wrap(t, raw)

	byBlock, byRow := ecs.NewQuery(m.World), ecs.NewQuery(m.World)
	healths, manas := ecs.NewField(byBlock, health), ecs.NewField(byRow, mana)
	m.everyStep(func() {
		for block := range byBlock.Blocks() {
			for i := range healths.Column(block) {
				healths.Column(block)[i]++
			}
		}
		for row := range byRow.Rows() {
			*manas.At(row)++
		}
	})
	return m
}

// layoutOf reads a shape as one bit for each of stats, then one for Packed.
func layoutOf(shape int) []donburi.IComponentType {
	layout := []donburi.IComponentType{unit}
	for i, component := range []donburi.IComponentType{health, mana, gold, ecs.Packed} {
		if shape>>i&1 == 1 {
			layout = append(layout, component)
		}
	}
	return layout
}

// fresh returns a value that no entity has had, and that steps will not reach.
func (m *model) fresh() int {
	m.serial += 1000
	return m.serial
}

func (m *model) act() {
	switch roll := m.random.IntN(20); {
	case roll < 4 || len(m.records) == 0:
		m.create()
	case roll < 6:
		m.stepBoth()
	case roll < 7:
		m.Flush()
		m.applyDeferred()
	case roll < 8 && m.random.IntN(10) == 0:
		ecs.Pack(m.World, mana)
	case roll < 14:
		m.changeByDonburi(m.records[m.random.IntN(len(m.records))], m.random.IntN(len(stats)))
	default:
		m.changeByEngine(m.records[m.random.IntN(len(m.records))], m.random.IntN(len(stats)))
	}
}

func (m *model) create() {
	// Most share one packed table, where their rows get in each other's way.
	shape := 0b1011
	if m.random.IntN(3) == 0 {
		shape = m.random.IntN(16)
	}
	r := record{packed: shape >= 8, mayMove: shape >= 8}
	values := []ecs.Value{ecs.Has(unit)}
	if r.packed {
		values = append(values, ecs.Has(ecs.Packed))
	}
	for i, stat := range stats {
		if shape>>i&1 == 1 {
			r.values[i] = m.fresh()
			values = append(values, ecs.With(stat, r.values[i]))
		}
	}
	m.random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })

	switch m.random.IntN(4) {
	case 0:
		m.born(r, m.Spawn(ecs.NoPrefab, values...))
	case 1:
		for _, e := range m.AppendSpawn(nil, m.NewPrefab(values...), m.random.IntN(1<<m.random.IntN(6))) {
			m.renumber(m.born(r, e))
		}
	default:
		m.renumber(m.born(r, m.raw.Create(layoutOf(shape)...)))
	}
}

func (m *model) born(r record, e donburi.Entity) *record {
	if want := m.issuer.Create(unit); e != want {
		m.t.Fatalf("issued %v, where Donburi issues %v", e, want)
	}
	r.entity = e
	m.records = append(m.records, &r)
	m.births++
	return &r
}

func (m *model) renumber(r *record) {
	for i, stat := range stats {
		if r.values[i] != 0 {
			r.values[i] = m.fresh()
			stat.SetValue(m.raw.Entry(r.entity), r.values[i])
		}
	}
}

func (m *model) bury(r *record) {
	m.issuer.Remove(r.entity)
	m.records = slices.DeleteFunc(m.records, func(other *record) bool { return other == r })
	m.deaths++
	r.doomed = true
	if _, ok := m.Entry(r.entity); ok || m.Alive(r.entity) || m.raw.Valid(r.entity) {
		m.t.Fatalf("%v is still there", r.entity)
	}
}

func (r *record) setPacked(packed bool) {
	if r.packed = packed; packed {
		r.mayMove, r.kept = true, [len(stats)]*int{}
	}
}

func (m *model) changeByDonburi(r *record, i int) {
	entry, value := m.raw.Entry(r.entity), m.fresh()
	switch m.random.IntN(6) {
	case 0:
		entry.Remove()
		m.bury(r)
	case 1:
		entry.AddComponent(stats[i])
		stats[i].SetValue(entry, value)
		r.values[i] = value
	case 2:
		entry.RemoveComponent(stats[i])
		r.values[i], r.kept[i] = 0, nil
	case 3:
		donburi.Add(entry, stats[i], &value) // It is Set, where the component is there.
		r.values[i], r.kept[i] = value, nil
	case 4:
		entry.AddComponent(ecs.Packed)
		r.setPacked(true)
	default:
		entry.RemoveComponent(ecs.Packed)
		r.setPacked(false)
	}
}

func (m *model) changeByEngine(r *record, i int) {
	later := func(change func()) {
		m.deferred = append(m.deferred, func() {
			if !r.doomed {
				change()
			}
		})
	}
	switch value := m.fresh(); m.random.IntN(7) {
	case 0:
		m.Add(r.entity, ecs.With(stats[i], value))
		later(func() { r.values[i] = value })
	case 1:
		m.Remove(r.entity, stats[i])
		later(func() { r.values[i], r.kept[i] = 0, nil })
	case 2:
		m.Add(r.entity, ecs.Has(ecs.Packed))
		later(func() { r.setPacked(true) })
	case 3:
		m.Remove(r.entity, ecs.Packed)
		later(func() { r.setPacked(false) })
	default:
		m.Despawn(r.entity)
		r.doomed = true
	}
}

func (m *model) applyDeferred() {
	for _, change := range m.deferred {
		change()
	}
	m.deferred = nil
}

func (m *model) stepBoth() {
	m.applyDeferred()
	m.step()
	byFallingID := slices.SortedFunc(slices.Values(m.records), func(a, b *record) int { return int(b.entity.Id()) - int(a.entity.Id()) })
	for _, r := range byFallingID {
		if r.doomed {
			m.bury(r)
		}
		r.mayMove = r.packed
		for i := range r.values[:2] {
			if r.values[i] != 0 {
				r.values[i]++
			}
		}
	}
}

func (m *model) verify() {
	if m.raw.Len() != len(m.records) {
		m.t.Fatalf("the world has %d entities, want %d", m.raw.Len(), len(m.records))
	}
	for _, r := range m.records {
		if m.Alive(r.entity) == r.doomed {
			m.t.Fatalf("Alive(%v) is %v", r.entity, r.doomed)
		}
		m.verifyRecord(r)
	}
}

func (m *model) verifyRecord(r *record) {
	entry, ok := m.Entry(r.entity)
	if !ok || !entry.Valid() || entry.HasComponent(ecs.Packed) != r.packed {
		m.t.Fatalf("%v is gone, or its Packed tag is not %v", r.entity, r.packed)
	}
	for i, stat := range stats {
		switch cell := ecs.Get(m.World, r.entity, stat); {
		case entry.HasComponent(stat) != (r.values[i] != 0) || (cell != nil) != (r.values[i] != 0):
			m.t.Fatalf("%v is wrong about having %v, want value %d", r.entity, stat, r.values[i])
		case cell == nil:
		case *cell != r.values[i] || stat.Get(entry) != cell:
			m.t.Fatalf("%v has %v %d, want %d", r.entity, stat, *cell, r.values[i])
		case r.kept[i] != nil && r.kept[i] != cell:
			m.t.Fatalf("%v is plain, but its %v has moved", r.entity, stat)
		case !r.mayMove:
			r.kept[i] = cell
		}
	}
}
