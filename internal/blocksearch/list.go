package blocksearch

// A list holds positions. It grows a page at a time, so that nothing is ever copied. Its account owns the pages.
type list[K position] struct {
	account
	full     [][]K
	last     []K // the page being filled
	capacity int // how many positions all the pages can hold
}

// mark is a place in a list.
type mark struct{ page, at int }

// The sizes of pages, in words. They double from firstPage up to mappedPage, the smallest allocation that mem.Alloc
// returns to the system as soon as it is freed. Once the list is large, each new page adds a sixteenth to it, so
// that little lies unused.
const firstPage, mappedPage = 1 << 9, 1 << 18

func (l *list[K]) add(k K) error {
	if len(l.last) == cap(l.last) {
		if err := l.addPage(); err != nil {
			return err
		}
	}
	l.last = append(l.last, k)
	return nil
}

func (l *list[K]) addPage() error {
	var k K
	words := l.capacity * len(k)
	page, err := alloc[K](&l.account, (max(firstPage, min(words, mappedPage), words/16)+len(k)-1)/len(k))
	if err != nil {
		return err
	}
	if l.last != nil {
		l.full = append(l.full, l.last)
	}
	l.last, l.capacity = page[:0], l.capacity+len(page)
	return nil
}

// drop frees the pages that lie wholly between two marks. Nothing between them may be read again.
func (l *list[K]) drop(from, to mark) {
	for i := from.page + 1; i < to.page; i++ {
		if l.full[i] != nil {
			l.capacity -= len(l.full[i])
			l.full[i] = nil
			l.free(i)
		}
	}
}

func (l *list[K]) end() mark { return mark{len(l.full), len(l.last)} }

// take returns up to n of the positions between two marks, and moves the first mark past them. It
// returns none only if there are none.
func (l *list[K]) take(from *mark, to mark, n int) []K {
	if from.page < to.page && from.at == len(l.full[from.page]) {
		*from = mark{page: from.page + 1}
	}
	page := l.last
	if from.page < len(l.full) {
		page = l.full[from.page]
	}
	if from.page == to.page {
		page = page[:to.at]
	}
	taken := page[from.at:min(len(page), from.at+n)]
	from.at += len(taken)
	return taken
}

// scan visits the positions between two marks, a few at a time, until visit fails or the budget is
// interrupted.
func (l *list[K]) scan(from, to mark, visit func([]K) error) error {
	var k K
	for {
		positions := l.take(&from, to, max(1, 1024/len(k)))
		if len(positions) == 0 {
			return nil
		}
		if err := l.spend(len(positions) * len(k)); err != nil {
			return err
		}
		if err := visit(positions); err != nil {
			return err
		}
	}
}
