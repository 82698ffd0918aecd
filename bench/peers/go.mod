module github.com/volley2d/volley/bench/peers

go 1.25.0

require (
	github.com/jakecoffman/cp/v2 v2.4.0
	github.com/mlange-42/ark v0.8.1
	github.com/solarlune/resolv v0.8.1
	github.com/volley2d/volley v0.0.0
	github.com/yohamta/donburi v1.15.7
)

require golang.org/x/sys v0.47.0 // indirect

replace github.com/volley2d/volley => ../..
