//go:build js

// Worker is the solver of the JavaScript package, and so of the static site. It speaks package pipe's protocol,
// through the object that js/lib/host.js gives it.
package main

import (
	"context"
	"log"
	"syscall/js"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/pipe"
	"github.com/slide/slide/internal/service"
)

// rehearsal is answered first, to nobody. It makes the table of all 8-puzzles, which every beam needs too, and has the
// browser compile the code that reads a request. So a game's first hint is about as quick as the rest.
const rehearsal = `{"id":0,"route":"hint","request":{"board":"1 2 3/4 0 5/7 8 6","goal":"1 2 3/4 5 6/7 8 0"}}` + "\n"

var host = js.Global().Get("host")

func main() {
	budget.Yield = yield
	memory := int64(host.Get("memory").Float())
	mem.LimitProcess(memory)
	api, err := service.New(service.Config{Resources: budget.NewResources(1, memory), Patient: true, Store: openStore()})
	if err == nil {
		err = pipe.Serve(context.Background(), api, &client{[]byte(rehearsal)}, &client{}, true)
	}
	log.Fatal(err)
}

// client is the stream of lines from the main thread, or to it.
type client struct{ unread []byte }

func (p *client) Read(into []byte) (int, error) {
	if len(p.unread) == 0 {
		line, err := await(host.Call("receive"))
		if err != nil {
			return 0, err
		}
		p.unread = []byte(line.String())
	}
	n := copy(into, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

func (*client) Write(text []byte) (int, error) {
	host.Call("send", bytesFor(text))
	return len(text), nil
}

// bytesFor copies some pieces into one array of JavaScript's.
func bytesFor(pieces ...[]byte) js.Value {
	size := 0
	for _, piece := range pieces {
		size += len(piece)
	}
	array := js.Global().Get("Uint8Array").New(size)
	rest := array
	for _, piece := range pieces {
		rest = rest.Call("subarray", js.CopyBytesToJS(rest, piece))
	}
	return array
}

// await blocks the goroutine until a promise is settled.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	hear := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[1]
		if !args[0].Bool() {
			err = js.Error{Value: js.Global().Get("Object").Invoke(value)}
		}
		close(settled)
		return nil
	})
	defer hear.Release()
	promise.Call("then", hear.Call("bind", nil, true), hear.Call("bind", nil, false))
	<-settled
	return value, err
}
