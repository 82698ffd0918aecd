package systems_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
)

func (r *rig) wantAudit(e donburi.Entity, words string) {
	r.t.Helper()
	var fault *ecs.EntityError
	if err := r.Check(); !errors.As(err, &fault) || fault.Entity != e || !strings.Contains(fault.Reason, words) {
		r.t.Errorf("got %v, want an error about %q that names %v", err, words, e)
	}
}

func (r *rig) wantCleanAudit() {
	r.t.Helper()
	if err := r.Check(); err != nil {
		r.t.Error(err)
	}
}

func shareValue[T any](r *rig, component *donburi.ComponentType[T], value *T, entities ...donburi.Entity) {
	for _, e := range entities {
		component.Set(r.Donburi().Entry(e), value)
	}
}

func TestEntitiesMayShareAValueThatTheEngineOnlyReads(t *testing.T) {
	r := newRig(t)
	fallers := r.AppendSpawn(nil, r.NewPrefab(ecs.Has(c.Transform), ecs.Has(c.Velocity), ecs.Has(c.Acceleration)), 20_000)
	drifters := r.AppendSpawn(nil, r.NewPrefab(ecs.Has(c.Transform), ecs.Has(c.Velocity)), 20_000)
	gravity, wind := c.AccelerationData{Vec2: xy(0, 10)}, c.VelocityData{Vec2: xy(3, 0)}
	shareValue(r, c.Acceleration, &gravity, fallers...)
	shareValue(r, c.Velocity, &wind, drifters...)
	r.steps(1, 1)
	gravity.Y, wind.X = -20, 4
	r.steps(1, 1)
	for i := range fallers {
		wantNearVec(t, "a faller", *r.position(fallers[i]), xy(0, 5))
		wantNearVec(t, "a drifter", *r.position(drifters[i]), xy(7, 0))
	}
	r.wantCleanAudit()
}

func TestCheckNamesEntitiesThatShareAValueThatTheEngineWrites(t *testing.T) {
	for name, share := range map[string]func(*rig, ...donburi.Entity){
		"Transform": func(r *rig, all ...donburi.Entity) { shareValue(r, c.Transform, &c.TransformData{}, all...) },
		"Velocity":  func(r *rig, all ...donburi.Entity) { shareValue(r, c.Velocity, &c.VelocityData{}, all...) },
		"Rotation":  func(r *rig, all ...donburi.Entity) { shareValue(r, c.Rotation, &c.RotationData{}, all...) },
		"Trigger":   func(r *rig, all ...donburi.Entity) { shareValue(r, c.Trigger, &c.TriggerData{}, all...) },
		"Lifetime":  func(r *rig, all ...donburi.Entity) { shareValue(r, c.Lifetime, &c.LifetimeData{}, all...) },
	} {
		r := newRig(t)
		all := r.AppendSpawn(nil, r.NewPrefab(ecs.Has(c.Transform), ecs.Has(c.Velocity), dragged(1), headed(0), spinning(1),
			ecs.Has(c.Weapon), ecs.Has(c.Trigger), lasting(9)), 4)
		r.Add(all[1], ecs.Has(plain)) // The lowest of the sharers goes to the last row.
		r.Flush()
		r.wantCleanAudit()
		share(r, all[1:]...)
		r.wantAudit(all[1], "shares its "+name)
		r.Despawn(all[1])
		r.Despawn(all[2])
		r.wantCleanAudit()
	}
}

func TestCheckFindsWhatAStepPassesOver(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		for words, value := range map[string]ecs.Value{
			"no Velocity": pulledBy(xy(0, 1)), "no Rotation": facing(c.FaceVelocity()), "no Trigger": ecs.Has(c.Weapon), "not finite": c.At(xy(nan, 0)),
		} {
			e := a.place(xy(0, 0), value)
			a.step()
			a.wantAudit(e, words)
			a.Despawn(e)
			a.wantCleanAudit()
		}
		tile := a.place(xy(0, 0), rounded(1), ecs.Has(c.Static))
		a.step()
		a.position(tile).X++
		a.wantAudit(tile, "UpdateStatic")
		a.UpdateStatic(tile)
		a.wantCleanAudit()
	})
}
