#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#ifdef KATTIS
const int VALID = 42, INVALID = 43;
#else
const int VALID = 0, INVALID = 3;
#endif

[[noreturn]] void fail(const std::string &reason) {
    std::fprintf(stderr, "%s\n", reason.c_str());
    std::exit(INVALID);
}

// An integer of 128 bits, or none. An overflow or a division by zero gives none, and every
// comparison with none is false.
struct Int {
    __int128 value;
    Int() : value(static_cast<unsigned __int128>(1) << 127) {}
    Int(__int128 value) : value(value) {}
    bool exists() const { return value != Int().value; }
};
bool both(Int a, Int b) { return a.exists() && b.exists(); }
bool operator==(Int a, Int b) { return both(a, b) && a.value == b.value; }
bool operator!=(Int a, Int b) { return both(a, b) && a.value != b.value; }
bool operator<(Int a, Int b) { return both(a, b) && a.value < b.value; }
bool operator<=(Int a, Int b) { return both(a, b) && a.value <= b.value; }
bool operator>(Int a, Int b) { return b < a; }
bool operator>=(Int a, Int b) { return b <= a; }
Int operator+(Int a, Int b) { return both(a, b) && !__builtin_add_overflow(a.value, b.value, &a.value) ? a : Int(); }
Int operator-(Int a, Int b) { return both(a, b) && !__builtin_sub_overflow(a.value, b.value, &a.value) ? a : Int(); }
Int operator*(Int a, Int b) { return both(a, b) && !__builtin_mul_overflow(a.value, b.value, &a.value) ? a : Int(); }
// A quotient is rounded down, and a remainder is never negative.
Int operator/(Int a, Int b) {
    if (!both(a, b) || b == 0) return Int();
    return a.value / b.value - (a.value % b.value != 0 && (a < 0) != (b < 0));
}
Int operator%(Int a, Int b) {
    if (!both(a, b) || b == 0) return Int();
    Int rest = a.value % b.value;
    return rest >= 0 ? rest : b > 0 ? rest + b : rest - b;
}

// It grows where it is written. Where it is only read, an element that is not there is none.
template <class T> struct List : std::vector<T> {
    using std::vector<T>::vector;
    T &operator[](int at) {
        if (at >= int(this->size())) this->resize(at + 1);
        return this->at(at);
    }
    const T &operator[](Int at) const {
        static const T none{};
        return 0 <= at && at < this->size() ? this->at(at.value) : none;
    }
    const T &operator[](int at) const { return (*this)[Int(at)]; }
};

// The input is read strictly: one space between two values, and one LF after each line.
const int MOST_VALUES = 10000000;
std::string text;
std::size_t position;
int line_number = 1, values_read;

[[noreturn]] void expected(const std::string &what) {
    const char *hint = text.find('\r') == text.npos ? "" : "; lines must end with LF, and this input has CR";
    fail("line " + std::to_string(line_number) + ": expected " + what + hint);
}

bool starts_line() { return position == 0 || text[position - 1] == '\n'; }

// The next value of this line, which is empty if there is none.
std::string next_token() {
    if (!starts_line() && text[position] != ' ') return "";
    std::size_t start = position + !starts_line();
    return text.substr(start, text.find_first_of(" \n", start) - start);
}

std::string take_token(int values = 1) {
    std::string token = next_token();
    position += token.empty() ? 0 : token.size() + !starts_line();
    if ((values_read += values) > MOST_VALUES) expected("at most 10,000,000 values");
    return token;
}

void end_line() {
    if (text[position] != '\n') expected("the end of the line");
    position++, line_number++;
}

// Counts from 0 up to a length.
struct passes {
    int at;
    passes(Int length) : at(length.value) {
        if (!(0 <= length && length <= MOST_VALUES)) expected("a length from 0 to 10,000,000");
    }
    passes begin() const { return Int(0); }
    passes end() const { return *this; }
    int operator*() const { return at; }
    void operator++() { at++; }
    bool operator!=(passes other) const { return at != other.at; }
};

// The `places` are the positions in the lists that the constraint runs through.
void require(bool holds, const char *constraint, std::initializer_list<int> places = {}) {
    if (holds) return;
    std::string where;
    for (int place : places) where += (where.empty() ? " at position " : ", ") + std::to_string(place + 1);
    fail(std::string("`") + constraint + "` does not hold" + where);
}

template <class Input> int validate() {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    for (int letter; (letter = std::getchar()) != EOF;) text += char(letter);
    Input input;
    input.read();
    if (position < text.size()) expected("the end of the input");
    input.check();
    return VALID;
}

//: number
// Gives none unless the digits are all that there is, with no zero in front and no `-0`.
Int number(const std::string &token) {
    bool is_negative = token[0] == '-';
    std::string digits = token.substr(is_negative);
    if (digits.empty() || (digits[0] == '0' && token.size() > 1)) return Int();
    Int value = 0;
    for (char digit : digits) value = '0' <= digit && digit <= '9' ? value * 10 + (digit - '0') : Int();
    return is_negative ? 0 - value : value;
}

//: integer
Int integer(const char *name) {
    Int value = number(take_token());
    if (!value.exists()) expected(std::string("an integer for `") + name + "`");
    return value;
}

//: decimal
// Gives the number times 10 to the power of `digits`. It has exactly so many digits after the point
// if it is padded, and else at most so many, with no zero at the end.
Int decimal(const char *name, std::size_t digits, bool is_padded) {
    std::string token = take_token();
    bool is_negative = token[0] == '-';
    std::size_t point = std::min(token.find('.'), token.size());
    std::string fraction = token.substr(std::min(point + 1, token.size()));
    Int whole = number(token.substr(is_negative, point - is_negative)), value = whole;
    bool is_plain = is_padded ? fraction.size() == digits
                              : point == token.size() || (!fraction.empty() && fraction.size() <= digits && fraction.back() != '0');
    fraction.resize(digits, '0');
    for (char digit : fraction) value = value * 10 + number({digit});
    if (!(is_plain && whole >= 0 && value >= is_negative)) expected(std::string("a decimal for `") + name + "`");
    return is_negative ? 0 - value : value;
}

//: one_of
// Gives the position of the word among these.
Int one_of(const std::vector<std::string> &words) {
    std::size_t at = std::find(words.begin(), words.end(), take_token()) - words.begin();
    if (at == words.size()) expected("a word such as `" + words[0] + "`");
    return at;
}

//: word
// Gives the position of each letter in the alphabet.
List<Int> word(const char *name, Int length, const std::string &alphabet) {
    int count = *passes(length);
    List<Int> letters;
    for (char letter : count > 0 ? take_token(count) : "") {
        if (alphabet.find(letter) == alphabet.npos) expected("letters of `" + alphabet + "` for `" + name + "`");
        letters.push_back(alphabet.find(letter));
    }
    if (letters.size() != length) expected("a word of length " + std::to_string(count) + " for `" + name + "`");
    return letters;
}

//: is_at_the_end
bool is_at_the_end() { return text.find_first_not_of(" \t\r\f\n", position) == text.npos; }

//: is_at_line
bool is_at_line(const std::string &line) {
    return text.compare(position, line.size() + 1, line + "\n") == 0 || is_at_the_end();
}

//: absolute
Int absolute(Int a) { return a < 0 ? 0 - a : a; }

//: least
Int least(Int a, Int b) { return both(a, b) ? std::min(a, b) : Int(); }

//: greatest
Int greatest(Int a, Int b) { return both(a, b) ? std::max(a, b) : Int(); }

//: power
Int power(Int base, Int exponent) {
    if (!(base.exists() && 0 <= exponent && exponent <= 0xffffffff)) return Int();
    if (exponent == 0) return 1;
    Int half = power(base, exponent / 2);
    return half * half * (exponent % 2 == 1 ? base : 1);
}

//: gcd
Int gcd(Int a, Int b) { return !both(a, b) ? Int() : b == 0 ? absolute(a) : gcd(b, a % b); }

//: popcount
Int popcount(Int a) { return a > 0 ? popcount(a / 2) + a % 2 : a == 0 ? a : Int(); }

//: prime
// Miller and Rabin's test. It is exact below 3 * 10^24.
Int prime(Int candidate) {
    using Wide = unsigned __int128;
    if (!(candidate > 1)) return candidate.exists() ? 0 : Int();
    Wide n = candidate.value;
    auto times = [n](Wide a, Wide b) {
        if (n >> 64 == 0) return a * b % n;
        Wide product = 0;
        for (; b; b /= 2, a = 2 * a % n) product = (product + b % 2 * a) % n;
        return product;
    };
    for (Wide base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41}) {
        if (n % base == 0 || (n >> 32 == 0 && base > 11)) return n == base || n % base != 0;
        Wide odd = n - 1, value = 1;
        while (odd % 2 == 0) odd /= 2;
        for (Wide rest = odd; rest; rest /= 2, base = times(base, base)) value = rest % 2 ? times(value, base) : value;
        for (bool is_one = value == 1; !is_one && value != n - 1; value = times(value, value))
            if ((odd *= 2) == n - 1) return 0;
    }
    return 1;
}

//: among
Int among(Int a, std::initializer_list<Int> set) {
    return a.exists() ? std::binary_search(set.begin(), set.end(), a) : Int();
}

//: pick
Int pick(Int at, const List<Int> &choices) { return choices[at]; }

//: sum_of
template <class Each> Int sum_of(Int length, Each each) {
    Int sum = 0;
    for (int at : passes(length)) sum = sum + each(at);
    return sum;
}

//: least_of
template <class Each> Int least_of(Int length, Each each) {
    Int so_far;
    for (int at : passes(length)) so_far = at == 0 ? each(at) : least(so_far, each(at));
    return so_far;
}

//: greatest_of
template <class Each> Int greatest_of(Int length, Each each) {
    Int so_far;
    for (int at : passes(length)) so_far = at == 0 ? each(at) : greatest(so_far, each(at));
    return so_far;
}

//: element_of
template <class Each> Int element_of(Int at, Int length, Each each) {
    return 0 <= at && at < length ? each(at.value) : Int();
}

//: Multiset
struct Multiset {
    std::map<std::vector<Int>, int> copies;
    Int size = 0;
    Int count(const std::vector<Int> &entry) { return copies[entry]; }
    void add(const std::vector<Int> &entry) { copies[entry]++, size = size + 1; }
    void remove(const std::vector<Int> &entry) { copies[entry]--, pop(); }
    void pop() { size = size - 1; }
};

//: Rows
using Rows = std::vector<std::vector<Int>>;

//: joined
// One row of several words. Their lengths keep them apart.
std::vector<Int> joined(const Rows &words) {
    std::vector<Int> row;
    for (auto &letters : words) row.push_back(letters.size()), row.insert(row.end(), letters.begin(), letters.end());
    return row;
}

//: is_sorted
bool is_sorted(const Rows &rows) { return std::is_sorted(rows.begin(), rows.end()); }

//: is_distinct
bool is_distinct(Rows rows) {
    std::sort(rows.begin(), rows.end());
    return std::adjacent_find(rows.begin(), rows.end()) == rows.end();
}

//: is_permutation
bool is_permutation(const Rows &rows, Int first, Int last) {
    for (auto &row : rows)
        if (row[0] < first || row[0] > last) return false;
    return is_distinct(rows);
}

//: is_simple
bool is_simple(Rows edges) {
    for (auto &ends : edges) {
        if (ends[0] == ends[1]) return false;
        std::sort(ends.begin(), ends.end());
    }
    return is_distinct(edges);
}

//: is_connected
bool is_connected(const Rows &edges, Int first, Int last) {
    if (last < first) return true;
    if (!(last - first <= edges.size())) return false;
    int pieces = (last - first + 1).value;
    std::vector<int> leader(pieces);
    std::iota(leader.begin(), leader.end(), 0);
    auto find = [&](Int vertex) {
        int at = (vertex - first).value;
        while (leader.at(at) != at) at = leader[at] = leader[leader[at]];
        return at;
    };
    for (auto &ends : edges) {
        int one = find(ends[0]), other = find(ends[1]);
        leader[one] = other, pieces -= one != other;
    }
    return pieces == 1;
}

//: is_tree
bool is_tree(const Rows &edges, Int first, Int last) {
    return last - first == edges.size() && is_connected(edges, first, last);
}

//: is_acyclic
// Takes away each vertex that no edge leads to, until all are gone.
bool is_acyclic(const Rows &edges) {
    std::map<Int, std::vector<Int>> next;
    std::map<Int, int> entering;
    for (auto &ends : edges) next[ends[0]].push_back(ends[1]), entering[ends[0]], entering[ends[1]]++;
    std::vector<Int> gone;
    for (auto &vertex : entering)
        if (vertex.second == 0) gone.push_back(vertex.first);
    for (std::size_t at = 0; at < gone.size(); at++)
        for (Int vertex : next[gone[at]])
            if (--entering[vertex] == 0) gone.push_back(vertex);
    return gone.size() == entering.size();
}

//: is_degree
bool is_degree(const Rows &edges, Int most) {
    std::map<Int, int> degrees;
    for (auto &ends : edges)
        for (Int end : ends)
            if (!(++degrees[end] <= most)) return false;
    return true;
}

//: is_balanced
bool is_balanced(const Rows &letters, const std::string &alphabet) {
    const std::string brackets = "()[]{}<>";
    std::vector<std::size_t> open;
    for (auto &letter : letters) {
        std::size_t at = brackets.find(alphabet[letter[0].value]);
        if (at == brackets.npos) continue;
        if (at % 2 == 0) open.push_back(at);
        else if (open.empty() || open.back() != at - 1) return false;
        else open.pop_back();
    }
    return open.empty();
}

//: is_convex
// Every turn is to the left, and all of them add up to one round.
bool is_convex(const Rows &points) {
    std::size_t count = points.size(), rounds = 0;
    auto rises = [](Int x, Int y) { return y > 0 || (y == 0 && x > 0); };
    for (std::size_t at = 0; at < count; at++) {
        auto &a = points[at], &b = points[(at + 1) % count], &c = points[(at + 2) % count];
        Int x = b[0] - a[0], y = b[1] - a[1], next_x = c[0] - b[0], next_y = c[1] - b[1];
        if (!(x * next_y - y * next_x > 0)) return false;
        rounds += rises(next_x, next_y) && !rises(x, y);
    }
    return rounds == 1;
}

//: group_among
// The word after `--group`.
std::string group_among(const std::vector<std::string> &arguments) {
    auto flag = std::find(arguments.begin(), arguments.end(), "--group");
    return arguments.end() - flag > 1 ? flag[1] : "";
}
