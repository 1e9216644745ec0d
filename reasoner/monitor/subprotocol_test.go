package monitor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/monitor"
)

// broker writes a protocol whose state "busy" has a subprotocol with some attributes, and other files beside it.
func broker(t *testing.T, attributes string, namesAndTexts ...string) string {
	t.Helper()
	path := file(t, "broker.xml", `<scxml>
		<state id="start"><transition performative="proxy" from="client" to="broker" target="busy"/></state>
		<state id="busy"><subprotocol from="broker" `+attributes+`/><transition performative="failure" from="broker" to="client" target="over"/></state>
		<state id="over" final="yes"/></scxml>`)
	for i := 0; i < len(namesAndTexts); i += 2 {
		if err := os.WriteFile(filepath.Join(filepath.Dir(path), namesAndTexts[i]), []byte(namesAndTexts[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return path
}

func TestASubprotocolOfTheLibrary(t *testing.T) {
	m := open(t, broker(t, `name="request" proxied_to="client"`))
	play(t, m, `
		proxy ann bob id=c => started c busy
		request bob shop id=c => advanced c busy-requested
		agree shop bob id=c => advanced c busy-agreed`)
	same(t, strings.Contains(strings.Join(m.Conversations()[0].Fluents, " "), "C(shop,bob,request)"), true)
	play(t, m, `
		inform shop bob id=c => advanced c busy-done
		refuse bob ann id=c => advanced c busy-relayed
		failure bob ann id=c => ended c over
		proxy ann bob id=d => started d busy
		request bob shop id=d => advanced d busy-requested
		inform bob ann id=d => failed d busy-requested: the sender is bob, not shop`)
}

func TestASubprotocolThatIsAPatternIsAnyOfThoseThatFit(t *testing.T) {
	play(t, open(t, broker(t, `name=".*contract-net|query"`)), `
		proxy ann bob id=c => started c busy
		cfp bob shop id=c => advanced c busy-called
		propose shop bob id=c => advanced c busy-proposed
		cfp bob shop id=c => advanced c busy-called-2
		proxy ann bob id=d => started d busy
		query-if bob shop id=d => advanced d busy-asked
		proxy ann bob id=e => started e busy
		request bob shop id=e => failed e busy`)
}

func TestASubprotocolInAFile(t *testing.T) {
	const check = `<scxml><state id="1"><transition performative="query-if" from="x" to="y" target="2"/></state>
		<state id="2"><transition performative="confirm" from="y" to="x" target="3"/></state><state id="3" final="yes"/></scxml>`
	play(t, open(t, broker(t, `name="check" to="client"`, "check.xml", check)), `
		proxy ann bob id=c => started c busy
		query-if bob ann id=c => advanced c busy-2
		confirm ann bob id=c => advanced c busy-3
		failure bob ann id=c => ended c over
		proxy ann bob id=d => started d busy
		query-if bob shop id=d => failed d busy: the receiver is shop, not ann`)
	if _, err := reasoner.OpenMonitor(t.Context(), []string{broker(t, `name="broker"`)}, monitor.Options{}); err == nil || !strings.Contains(err.Error(), "part of itself") {
		t.Errorf("got %v", err)
	}
}
