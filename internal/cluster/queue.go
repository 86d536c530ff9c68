package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/slide/slide/internal/phrase"
)

const (
	streamName = "SLIDE"
	// messageTTL is how long the server keeps a batch, so that a dead job leaves nothing behind.
	// A live job sends an expired batch again.
	messageTTL = 30 * time.Second
	// maxQueue is the size of one replica. An account's quota is charged for each.
	maxQueue = 128 << 20
	// safeReplicas is the fewest replicas that still have a majority up when one node is lost.
	safeReplicas = 3
	// startTime is how long a cluster may take to elect its leaders.
	startTime = 30 * time.Second
)

func queueConfig() jetstream.StreamConfig {
	return jetstream.StreamConfig{
		Name: streamName, Description: "Tasks of slide-cluster", Subjects: []string{workSubjects + ">"},
		Retention: jetstream.WorkQueuePolicy, MaxAge: messageTTL, MaxBytes: maxQueue, Discard: jetstream.DiscardNew,
	}
}

// stream returns the queue, and makes it if there is none. One that an operator has made
// is left as it is.
func (c *conn) stream(ctx context.Context) (jetstream.Stream, error) {
	s, err := c.js.Stream(ctx, streamName)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return s, err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*replyTime)
	defer cancel()
	config := queueConfig()
	// A client cannot see how many nodes there are, nor what storage they have, so it asks
	// for the best and settles for less. Two replicas are never asked for: both would have to
	// be up, which is worse than one. Nothing here needs to outlive the server.
	for _, config.Replicas = range []int{safeReplicas, 1} {
		for _, config.Storage = range []jetstream.StorageType{jetstream.MemoryStorage, jetstream.FileStorage} {
			s, err = c.js.CreateStream(ctx, config)
			if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
				return c.js.Stream(ctx, streamName)
			}
			if !isRefusal(err) {
				return s, err
			}
		}
	}
	return nil, err
}

// isRefusal reports whether the server has said no, and would do so again.
func isRefusal(err error) bool {
	const temporarilyUnavailable = 10008
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && refusal.ErrorCode != temporarilyUnavailable || errors.Is(err, nats.ErrNoResponders)
}

// awaitStream makes sure of the queue when a command starts. It retries while a cluster is
// electing its leaders, and explains any lasting failure.
func (c *conn) awaitStream(ctx context.Context) error {
	for began := time.Now(); ; {
		s, err := c.stream(ctx)
		switch {
		case err == nil:
			c.noteReplicas(s.CachedInfo())
			return nil
		case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled),
			errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
			return fmt.Errorf("the server at %s has no JetStream for this account; "+
				"start it with --jetstream, or enable that for the account", c.server)
		case isRefusal(err) || time.Since(began) > startTime:
			return fmt.Errorf("the server at %s cannot keep the stream %s (%w); it needs most of its nodes up, and 128 MiB of storage",
				c.server, streamName, err)
		case !pause(ctx, heartbeat/4):
			return ctx.Err()
		}
	}
}

// noteReplicas says whether the queue survives the loss of a node, if the server is a cluster.
func (c *conn) noteReplicas(info *jetstream.StreamInfo) {
	if info.Cluster == nil || info.Cluster.Name == "" {
		return
	}
	replicas := phrase.Count(info.Config.Replicas, "replica")
	if info.Config.Replicas >= safeReplicas {
		c.note("the queue has %s, so it survives the loss of a node", replicas)
		return
	}
	c.note("the queue has %s, so work stops while a node that holds it is down; "+
		"for %d, have as many nodes up and %d MiB of quota, and delete the stream %s",
		replicas, safeReplicas, safeReplicas*maxQueue>>20, streamName)
}

// consumer returns the JetStream consumer from which all workers of this version pull. Workers of
// another version have their own, and so never see these batches.
func (c *conn) consumer(ctx context.Context) (jetstream.Consumer, error) {
	s, err := c.stream(ctx)
	if err != nil {
		return nil, err
	}
	name := "workers-" + ownVersion.token()
	if consumer, err := s.Consumer(ctx, name); !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return consumer, err
	}
	return s.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: name, FilterSubject: workSubjects + ownVersion.token() + ".>",
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: leaseTime, InactiveThreshold: 2 * messageTTL,
		// The defaults would stop at 512 idle workers and 1,000 busy cores.
		MaxWaiting: 1 << 16, MaxAckPending: -1,
	})
}

// jobPrefix returns what the subjects of a job's batches start with.
func jobPrefix(job string) string { return workSubjects + ownVersion.token() + "." + job + "." }

// queued returns how many messages the queue has on each of a job's subjects.
func (c *conn) queued(ctx context.Context, job string) (map[string]uint64, error) {
	s, err := c.stream(ctx)
	if err != nil {
		return nil, err
	}
	info, err := s.Info(ctx, jetstream.WithSubjectFilter(jobPrefix(job)+"*"))
	if err != nil {
		return nil, err
	}
	return info.State.Subjects, nil
}

// purge takes a job's batches off the queue. If that fails, they expire after messageTTL.
func (c *conn) purge(job string, limit time.Duration) {
	if !c.IsConnected() {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	if s, err := c.js.Stream(ctx, streamName); err == nil {
		_ = s.Purge(ctx, jetstream.WithPurgeSubject(jobPrefix(job)+"*"))
	}
}
