//! Expressions in C++: as values of the type `Int`, and as conditions.

use super::code::{Code, braced};
use crate::model::{
    AxisId, Combine, ENDLESS, Element, Expr, Fold, Function, Interval, Op, Role, SlotId,
};
use crate::multiset::Stock;

fn constant(value: i128) -> String {
    match i64::try_from(value.unsigned_abs()) {
        Ok(_) => value.to_string(),
        Err(_) => format!("number(\"{value}\")"),
    }
}

impl Code<'_> {
    /// Whether `expr` has a value, and that is `within` a range.
    pub fn condition(&mut self, expr: &Expr, within: Interval) -> String {
        let Interval { low, high } = expr.range(&self.model.ranges);
        let cannot_overflow = low > -ENDLESS && high < ENDLESS;
        let truth = (within & Interval::new(0, 1)).single();
        match expr {
            Expr::Any(parts) if truth == Some(1) && !parts.is_empty() => {
                let each = parts.iter().map(|part| self.condition(part, Interval::point(1)));
                let each = Vec::from_iter(each);
                let grouped = |it: &String| {
                    if each.len() > 1 && it.contains("&&") { format!("({it})") } else { it.clone() }
                };
                Vec::from_iter(each.iter().map(grouped)).join(" || ")
            }
            Expr::Within(inner, range) if truth == Some(1) => self.condition(inner, *range),
            Expr::Among(inner, set) if let (Some(truth), &[only]) = (truth, &set[..]) => {
                self.compared(inner, if truth == 1 { "==" } else { "!=" }, only)
            }
            Expr::Binary(Op::Add, parts)
                if let (true, Some(offset)) = (cannot_overflow, parts[1].constant()) =>
            {
                self.condition(&parts[0], within - Interval::point(offset))
            }
            _ => match (within.low, within.high) {
                (low, high) if low == high => self.compared(expr, "==", low),
                (low, ENDLESS) => self.compared(expr, ">=", low),
                (low, high) if low == -ENDLESS => self.compared(expr, "<=", high),
                (low, high) => format!(
                    "{} && {}",
                    self.compared(expr, ">=", low),
                    self.compared(expr, "<=", high)
                ),
            },
        }
    }

    /// `a - b <= -1` is written as `a < b`, where the difference cannot overflow.
    fn compared(&mut self, expr: &Expr, how: &str, with: i128) -> String {
        let Interval { low, high } = expr.range(&self.model.ranges);
        let plain = match (how, with) {
            ("<=", -1) => Some("<"),
            (">=", 1) => Some(">"),
            _ => (with == 0).then_some(how),
        };
        match (expr, plain.filter(|_| low > -ENDLESS && high < ENDLESS)) {
            (Expr::Binary(Op::Sub, parts), Some(how)) => {
                format!("{} {how} {}", self.value(&parts[0]), self.value(&parts[1]))
            }
            _ => format!("{} {how} {}", self.value(expr), constant(with)),
        }
    }

    pub fn value(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Const(value) => constant(*value),
            Expr::Slot(slot) => self.slot(*slot),
            Expr::Abs(inner) => format!("absolute({})", self.value(inner)),
            Expr::Binary(op, parts) => self.binary(*op, parts),
            Expr::Among(inner, set) => {
                let set = Vec::from_iter(set.iter().copied().map(constant)).join(", ");
                format!("among({}, {{{set}}})", self.value(inner))
            }
            Expr::Pick(slot, parts) => {
                let parts =
                    Vec::from_iter(parts.iter().map(|part| format!("Int({})", self.value(part))));
                format!("pick({}, {{{}}})", self.slot(*slot), parts.join(", "))
            }
            Expr::Apply(Function::Prime, inner) => format!("prime({})", self.value(inner)),
            Expr::Apply(Function::Popcount, inner) => format!("popcount({})", self.value(inner)),
            Expr::Any(parts) if parts.is_empty() => "Int(0)".to_owned(),
            Expr::Within(..) | Expr::Any(_) => {
                format!("Int({})", self.condition(expr, Interval::point(1)))
            }
        }
    }

    fn binary(&mut self, op: Op, [a, b]: &[Expr; 2]) -> String {
        let sign = match op {
            Op::Add if let Some(less @ ..0) = b.constant() => {
                return self.binary(Op::Sub, &[a.clone(), Expr::Const(-less)]);
            }
            Op::Add => Ok('+'),
            Op::Sub => Ok('-'),
            Op::Mul => Ok('*'),
            Op::Div => Ok('/'),
            Op::Rem => Ok('%'),
            Op::Pow => Err("power"),
            Op::Min => Err("least"),
            Op::Max => Err("greatest"),
            Op::Gcd => Err("gcd"),
        };
        match sign {
            Err(function) => format!("{function}({}, {})", self.value(a), self.value(b)),
            Ok(sign) if a.constant().and(b.constant()).is_some() => {
                format!("Int({}) {sign} {}", self.value(a), self.value(b))
            }
            Ok(sign) => format!("{} {sign} {}", self.operand(a), self.operand(b)),
        }
    }

    fn operand(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Slot(slot)
                if let Role::Formula(inner @ Expr::Binary(..)) = &self.model.slots[*slot].role =>
            {
                self.operand(inner)
            }
            Expr::Binary(Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Rem, _) => {
                format!("({})", self.value(expr))
            }
            _ => self.value(expr),
        }
    }

    fn slot(&mut self, slot: SlotId) -> String {
        let about = &self.model.slots[slot];
        match &about.role {
            Role::Value(_) => self.member(slot, about.axis),
            Role::Index => {
                format!(
                    "(Int({}) + {})",
                    self.counter(about.axis),
                    constant(self.model.axes[about.axis].first)
                )
            }
            Role::Formula(Expr::Const(value)) => format!("Int({})", constant(*value)),
            Role::Formula(expr @ Expr::Slot(_)) => self.operand(expr),
            Role::Formula(expr) => self.value(expr),
            Role::Fold(fold) => self.fold(slot, fold),
            Role::Element(element) => self.element(element),
            Role::Presence(element) => format!("Int({}.exists())", self.slot(*element)),
            Role::Stock(Stock { multiset, entry }) if entry.is_empty() => {
                format!("multiset{multiset}.size")
            }
            Role::Stock(Stock { multiset, entry }) => {
                format!("multiset{multiset}.count({})", self.entry(entry))
            }
        }
    }

    /// The position in `axis` that an `index` stands for. It is just the counter where it can be.
    fn position(&mut self, index: &Expr, axis: AxisId) -> String {
        let first = self.model.axes[axis].first;
        let of_a_loop = index.shifted_slot().and_then(|(slot, offset)| {
            let about = Some(&self.model.slots[slot]).filter(|it| it.role == Role::Index)?;
            let shift = i16::try_from(
                self.model.axes[about.axis].first.checked_add(offset)?.checked_sub(first)?,
            )
            .ok()?;
            let counter = self.counter(about.axis);
            Some(match shift {
                0 => counter.to_owned(),
                ..0 => format!("{counter} - {}", shift.unsigned_abs()),
                _ => format!("{counter} + {shift}"),
            })
        });
        of_a_loop.unwrap_or_else(|| format!("Int({})", self.value(&index.clone().plus(-first))))
    }

    fn element(&mut self, Element { of, steps }: &Element) -> String {
        let list = self.member(*of, self.model.axes[steps[0].0].parent);
        list + &String::from_iter(
            steps.iter().map(|(axis, index)| format!("[{}]", self.position(index, *axis))),
        )
    }

    /// A fold is worked out once, in the block of its own axis, however deep it is used.
    fn fold(&mut self, slot: SlotId, Fold { how, body }: &Fold) -> String {
        let (model, name) = (self.model, self.name(slot));
        let home =
            self.blocks.iter().rposition(|it| it.axis == model.slots[slot].axis).unwrap_or(0);
        if !self.blocks[home].folds.insert(slot) {
            return name;
        }
        let inner = self.blocks.split_off(home + 1);
        let over = model.slots[*body].axis;
        let call = match how {
            Combine::Budget | Combine::Sum => "sum_of(".to_owned(),
            Combine::Min => "least_of(".to_owned(),
            Combine::Max => "greatest_of(".to_owned(),
            Combine::At(position) => format!("element_of({}, ", self.value(position)),
        };
        let length = self.value(&model.axes[over].length);
        let head = format!("Int {name} = {call}{length}, [&](int {})", self.counter(over));
        let lines = self.block(over, |code| {
            let value = code.slot(*body);
            code.add([format!("return {value};")]);
        });
        match &lines[..] {
            [only] => self.add([format!("{head} {{ {only} }});")]),
            _ => self.add(braced(&head, &lines, ");")),
        }
        self.blocks.extend(inner);
        name
    }
}
