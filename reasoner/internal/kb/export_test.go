package kb

// RestartFrom sets the fewest lost facts for which an update starts again, so that small tests reach that too.
func (k *KB) RestartFrom(lost int) { k.leastRestart = lost }
