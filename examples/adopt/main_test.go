package main

import (
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"
)

func TestEachCoinScoresOnceAndIsRemoved(t *testing.T) {
	game := newGame().ecs
	hero, coins := player.MustFirst(game.World), donburi.NewQuery(filter.Contains(coin))
	for collected := 1; collected <= 12; collected++ {
		transform.SetWorldPosition(hero, transform.WorldPosition(coin.MustFirst(game.World)))
		for range 3 {
			game.Update()
		}
		if score, left := player.Get(hero).score, coins.Count(game.World); score != 10*collected || left != 12-collected {
			t.Fatalf("after %d coins, the score is %d and %d are left", collected, score, left)
		}
	}
}
