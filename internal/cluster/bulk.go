package cluster

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/nats-io/nats.go"
)

// A server takes messages of 1 MiB by default, and cuts off a client that falls behind.
// So a big body stays with its sender, and the receiver asks for it a piece at a time.
const (
	maxInline = 64 << 10
	maxPiece  = 512 << 10
	// frameRoom is an upper bound on the length of a message's first line.
	frameRoom = 128
)

// errWithdrawn says that a big body can no longer be fetched. That is normal for a batch that
// was cancelled while it was in the queue.
var errWithdrawn = errors.New("its sender no longer offers it")

// pack returns a message ready to send, and the size of its body. It can be unpacked until
// release is called.
func (c *conn) pack(m message) (data []byte, size int, release func()) {
	body, room := marshal(m), int(c.MaxPayload())
	if len(body) <= min(maxInline, room-frameRoom) {
		return frame{version: ownVersion, body: body}.bytes(), len(body), func() {}
	}
	f := frame{version: ownVersion, bulk: newID(), size: len(body)}
	// Whatever fails here shows as a message that cannot be unpacked, and is sent again.
	sub, _ := c.Subscribe(bulkSubjects+f.bulk, func(request *nats.Msg) {
		if from, err := strconv.Atoi(string(request.Data)); err == nil && from >= 0 && from < len(body) {
			_ = request.Respond(body[from:min(len(body), from+min(maxPiece, room))])
		}
	})
	return f.bytes(), len(body), func() { _ = sub.Unsubscribe() }
}

// unpack reads a message of this version into m.
func (c *conn) unpack(ctx context.Context, data []byte, m message) error {
	f, err := readFrame(data)
	if err != nil {
		return err
	}
	if f.version != ownVersion {
		return fmt.Errorf("it has %v, not %v", f.version, ownVersion)
	}
	if f.bulk == "" {
		return unmarshal(f.body, m)
	}
	var body []byte // not allocated ahead, because the announced size may be wrong
	for len(body) < f.size {
		piece, err := c.ask(ctx, bulkSubjects+f.bulk, strconv.AppendInt(nil, int64(len(body)), 10), replyTime)
		if err != nil {
			return errWithdrawn
		}
		if len(piece) == 0 {
			return errMalformed
		}
		body = append(body, piece...)
	}
	return unmarshal(body, m)
}

// isBulky reports whether unpacking a message would wait for its sender.
func isBulky(data []byte) bool {
	f, err := readFrame(data)
	return err == nil && f.bulk != ""
}
