package cluster

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/slide/slide/internal/distribute"
	"github.com/slide/slide/internal/tiles/engines"
)

// A message is a line that gives its version, and then its body in JSON:
//
//	slide PROTOCOL SEARCH
//
// If the body is too big, the line goes on with the ID and the size of a bulk transfer, and
// nothing follows. The line, and the body of a presence, are the same in all versions, so
// that any two can tell that they differ.
var firstLine = regexp.MustCompile(`^slide (\d{1,9}) (\d{1,9})(?: (\w{1,32}) ([1-9]\d{0,8}))?\n`)

// protocol rises with any change to the messages or the subjects.
const protocol = 2

// version is what two processes must agree on to share work.
type version struct{ protocol, search int }

var ownVersion = version{protocol, distribute.SearchVersion}

func (v version) String() string {
	return fmt.Sprintf("search version %d and protocol %d", v.search, v.protocol)
}

// token returns the version in a form that can stand in a NATS subject or a consumer's name.
func (v version) token() string { return fmt.Sprintf("p%ds%d", v.protocol, v.search) }

// isID reports whether a text is fit to be one token of a subject.
var isID = regexp.MustCompile(`^\w{1,32}$`).MatchString

var errMalformed = errors.New("it is malformed")

// frame is a message whose body has not been read.
type frame struct {
	version
	body []byte
	bulk string // the ID of the bulk transfer that has the body, if it is not here
	size int    // the length of that body
}

func (f frame) bytes() []byte {
	line := fmt.Appendf(make([]byte, 0, 64+len(f.body)), "slide %d %d", f.protocol, f.search)
	if f.bulk != "" {
		line = fmt.Appendf(line, " %s %d", f.bulk, f.size)
	}
	return append(append(line, '\n'), f.body...)
}

func readFrame(data []byte) (f frame, err error) {
	m := firstLine.FindSubmatch(data[:bytes.IndexByte(data, '\n')+1])
	if m == nil {
		return f, errMalformed
	}
	number := func(digits []byte) int {
		n, _ := strconv.Atoi(string(digits)) // nine digits always fit, and an absent number gives 0
		return n
	}
	return frame{version{number(m[1]), number(m[2])}, data[len(m[0]):], string(m[3]), number(m[4])}, nil
}

// message is the body of a message. valid reports whether a decoded one is safe to act on.
type message interface{ valid() bool }

func marshal(m message) []byte {
	body, err := json.Marshal(m)
	if err != nil {
		return nil // only a number that is not finite fails, and the receiver drops an empty body
	}
	return body
}

func unmarshal(body []byte, m message) error {
	if json.Unmarshal(body, m) != nil || !m.valid() {
		return errMalformed
	}
	return nil
}

// batch is a message in the work queue. It has either whole boards, for one core to solve in
// turn, or a single part of a proof, which takes all of a worker's cores.
type batch struct {
	Job   string
	ID    uint64
	Tasks []numbered[distribute.Task]
}

// numbered pairs a value with the ID of the task that it concerns. IDs are unique within a job.
type numbered[T any] struct {
	ID uint64
	Is T
}

// valid does not check the tasks themselves. The solver does, and its error reaches the user.
func (b *batch) valid() bool { return isID(b.Job) && len(b.Tasks) > 0 && len(b.Tasks) <= maxBatch }

// isPart reports whether the batch is a part of a proof, and not whole boards.
func (b *batch) isPart() bool { return b.Tasks[0].Is.Kind != distribute.Whole }

// leaseID identifies one delivery of a batch to a worker.
type leaseID struct {
	Worker string
	Number uint64
}

func (id leaseID) stopSubject() string { return fmt.Sprint(stopSubjects, id.Worker, ".", id.Number) }

// progress is an event of a running task, with the time that the worker has spent on it.
type progress struct {
	engines.Event
	Took time.Duration
}

// update is a worker's report on a batch. Any update, even an empty one, claims the batch or
// renews the lease on it.
type update struct {
	leaseID
	Batch    uint64
	News     []numbered[progress]           `json:",omitempty"`
	Outcomes []numbered[distribute.Outcome] `json:",omitempty"`
	// Returned are tasks that the worker will not finish.
	Returned []uint64 `json:",omitempty"`
}

func (u *update) valid() bool { return isID(u.Worker) }

func (u *update) empty() bool { return len(u.News)+len(u.Outcomes)+len(u.Returned) == 0 }

// updateReply is the coordinator's answer to an update.
type updateReply struct {
	// Wanted are the tasks of the batch that the worker should go on with.
	Wanted []uint64
}

func (v *updateReply) valid() bool { return len(v.Wanted) <= maxBatch }

const (
	workSubjects = "slide.work."
	jobSubjects  = "slide.job."
	stopSubjects = "slide.stop."
	bulkSubjects = "slide.bulk."
	jobsHere     = "slide.here.job"
	workersHere  = "slide.here.worker"
	rollCall     = "slide.roll"
)
