// Package cache keeps values for a while, within a budget of memory.
package cache

import (
	"container/list"
	"sync"
	"time"
)

// An entry needs memory beyond the size that its caller gives, so each is counted
// with an overhead, and their number is limited.
const (
	entryOverhead = 256
	maxEntries    = 8192
)

// A Cache forgets the least recently used values first. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	maxBytes int
	lifetime time.Duration

	mu      sync.Mutex
	free    int
	byKey   map[K]*list.Element
	held    map[string]int // bytes, by owner
	recency list.List
	timed   bool // a call of expire is scheduled
}

type entry[K comparable, V any] struct {
	owner string
	key   K
	value V
	bytes int
	used  time.Time
}

// New returns a cache of at most maxBytes, whose values expire after a lifetime without use.
func New[K comparable, V any](maxBytes int, lifetime time.Duration) *Cache[K, V] {
	return &Cache[K, V]{
		maxBytes: maxBytes, lifetime: lifetime, free: maxBytes, byKey: map[K]*list.Element{}, held: map[string]int{},
	}
}

// A Group is caches that forget an owner together. The zero value is ready to use.
type Group struct{ forgetters []func(owner string) }

// NewIn is like [New] for a cache of a group. It must come before the group is used.
func NewIn[K comparable, V any](g *Group, maxBytes int, lifetime time.Duration) *Cache[K, V] {
	c := New[K, V](maxBytes, lifetime)
	g.forgetters = append(g.forgetters, c.Forget)
	return c
}

// Forget drops an owner's values from every cache.
func (g *Group) Forget(owner string) {
	for _, forget := range g.forgetters {
		forget(owner)
	}
}

// Forget drops an owner's values.
func (c *Cache[K, V]) Forget(owner string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, element := range c.byKey {
		if c.held[owner] == 0 {
			return
		}
		if element.Value.(*entry[K, V]).owner == owner {
			c.remove(element)
		}
	}
}

// Put stores a value that holds about the given number of bytes.
func (c *Cache[K, V]) Put(key K, value V, bytes int) { c.PutFor("", key, value, bytes) }

// PutFor stores a value for an owner, such as a server or a member. An owner who holds over half of a full
// cache makes room from their own values, and so cannot push out everyone else's.
func (c *Cache[K, V]) PutFor(owner string, key K, value V, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.put(owner, key, value, bytes)
}

// Swap stores a value, and returns the one that it replaces.
func (c *Cache[K, V]) Swap(key K, value V, bytes int) (previous V, replaced bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	previous, replaced = c.peek(key)
	c.put("", key, value, bytes)
	return previous, replaced
}

func (c *Cache[K, V]) put(owner string, key K, value V, bytes int) {
	if old, ok := c.byKey[key]; ok {
		c.remove(old)
	}
	if bytes+entryOverhead > c.maxBytes {
		return // It would push out every other value, and then itself.
	}
	e := &entry[K, V]{owner, key, value, bytes + entryOverhead, time.Now()}
	c.byKey[key] = c.recency.PushFront(e)
	c.free -= e.bytes
	c.held[owner] += e.bytes
	for old := c.recency.Back(); old != c.recency.Front() && c.free < 0 && c.held[owner] > c.maxBytes/2; {
		newer := old.Prev()
		if old.Value.(*entry[K, V]).owner == owner {
			c.remove(old)
		}
		old = newer
	}
	c.evict()
	c.setTimer()
}

// setTimer makes sure that values leave memory on time, even if the cache is never used again.
func (c *Cache[K, V]) setTimer() {
	oldest := c.recency.Back()
	if c.timed || oldest == nil {
		return
	}
	c.timed = true
	time.AfterFunc(c.lifetime-time.Since(oldest.Value.(*entry[K, V]).used), c.expire)
}

func (c *Cache[K, V]) expire() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timed = false
	c.evict()
	c.setTimer()
}

// Get returns a value that is still there, and starts its lifetime again.
func (c *Cache[K, V]) Get(key K) (value V, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if value, ok = c.peek(key); ok {
		c.recency.MoveToFront(c.byKey[key])
		c.byKey[key].Value.(*entry[K, V]).used = time.Now()
	}
	return value, ok
}

// Peek is like [Cache.Get], but does not count as a use.
func (c *Cache[K, V]) Peek(key K) (value V, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.peek(key)
}

func (c *Cache[K, V]) peek(key K) (value V, ok bool) {
	c.evict()
	element, ok := c.byKey[key]
	if !ok {
		return value, false
	}
	return element.Value.(*entry[K, V]).value, true
}

func (c *Cache[K, V]) evict() {
	for oldest := c.recency.Back(); oldest != nil; oldest = c.recency.Back() {
		if c.free >= 0 && len(c.byKey) <= maxEntries && time.Since(oldest.Value.(*entry[K, V]).used) < c.lifetime {
			return
		}
		c.remove(oldest)
	}
}

func (c *Cache[K, V]) remove(element *list.Element) {
	e := c.recency.Remove(element).(*entry[K, V])
	delete(c.byKey, e.key)
	c.free += e.bytes
	c.held[e.owner] -= e.bytes
	if c.held[e.owner] == 0 {
		delete(c.held, e.owner)
	}
}
