package branch

func (g *Graph) IsLive(n Node) bool { return g.live[n] }
