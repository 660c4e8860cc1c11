package sim

import "fmt"

// list reads a list, from its opening bracket on, and appends its fields to p.fields.
func (p *parser) list(kind Kind) error {
	p.accept('[')
	for count := 1; !p.accept(']'); count++ {
		p.peek()
		from := p.at
		field, err := p.field()
		if err != nil {
			return err
		}
		if len(p.fields) == 0 {
			p.bounds = field.Rect
		}
		p.fields = append(p.fields, field)
		p.bounds = p.bounds.Union(field.Rect)
		if err := checkCount(kind, count); err != nil {
			return p.failAt(from, err.Error())
		}
		if err := checkBounds(p.bounds); err != nil {
			return p.failAt(from, err.Error())
		}
		if !p.accept(',') && p.peek() != ']' {
			return p.unexpected("',' or the ']' that ends the list")
		}
	}
	return nil
}

func (p *parser) field() (Field, error) {
	from := p.at
	closing := byte(')')
	if p.accept('[') {
		closing = ']'
	} else if !p.accept('(') {
		return Field{}, p.unexpected("a field like (10,10,20,20,40)")
	}
	var numbers [5]int64
	count := 0
	for ; !p.accept(closing); count++ {
		limit, pastLimit := int64(MaxCoordinate), errCoordinate
		if count >= 4 {
			limit, pastLimit = MaxEnergy, errEnergy
		}
		n, err := p.number(limit, pastLimit)
		if err != nil {
			return Field{}, err
		}
		numbers[min(count, 4)] = n
		if !p.accept(',') && p.peek() != closing {
			return Field{}, p.unexpected(fmt.Sprintf("',' or '%c'", closing))
		}
	}
	if count != len(numbers) {
		cause := fmt.Sprintf("a field needs five numbers (x1,y1,x2,y2,energy); this one has %d", count)
		return Field{}, p.failAt(from, cause)
	}
	corner := func(i int) Point { return Point{int(numbers[i]), int(numbers[i+1])} }
	return Field{Span(corner(0), corner(2)), numbers[4]}, nil
}

// number reads a whole number. One beyond ±limit is a fault with the text of pastLimit.
func (p *parser) number(limit int64, pastLimit error) (int64, error) {
	sign := int64(1)
	c := p.peek()
	from := p.at
	if c == '-' || c == '+' {
		p.at++
	}
	if c == '-' {
		sign = -1
	}
	var n int64
	text, end := p.text, p.at
	for ; end < len(text) && text[end]-'0' <= 9; end++ {
		n = n*10 + int64(text[end]-'0')
		if n > limit {
			return 0, p.failAt(from, pastLimit.Error())
		}
	}
	if end < len(text) && text[end] == '.' {
		return 0, p.failAt(from, "a fraction; coordinates and energies are whole numbers")
	}
	if end == p.at {
		return 0, p.unexpected("a whole number")
	}
	p.at = end
	return sign * n, nil
}
