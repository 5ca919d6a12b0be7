#include "ml/training/writing/texts.h"

namespace inkcad {
namespace {

using Text = std::u32string;

Text oneOf(std::initializer_list<const char32_t*> choices, Random& random) { return random.oneOf(choices); }

Text digits(int count, Random& random) {
  Text text;
  for (int i = 0; i < count; ++i) text += static_cast<char32_t>(U'0' + random.integer(0, 9));
  return text;
}

Text wholeNumber(int length, Random& random) {
  Text text = digits(length, random);
  if (length > 1 && random.chance(0.2)) text.back() = random.oneOf({U'0', U'0', U'5'});
  if (text.front() == U'0' || (length > 2 && random.chance(0.12))) text.front() = U'1';
  return text;
}

Text number(Random& random) {
  if (random.chance(0.72)) return wholeNumber(random.oneOf({1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4}), random);
  const Text whole = random.chance(0.1) ? oneOf({U"0", U"0", U""}, random)
                                        : wholeNumber(random.oneOf({1, 1, 2, 2, 2, 3, 3}), random);
  return whole + oneOf({U".", U".", U".", U","}, random) +
         digits(random.oneOf({1, 1, 1, 1, 2, 2, 3}), random);
}

Text length(Random& random) {
  if (random.chance(0.06)) {
    const Text whole = random.chance(0.5)
                           ? U""
                           : wholeNumber(random.oneOf({1, 1, 2}), random) + oneOf({U" ", U" ", U"-"}, random);
    return whole + oneOf({U"1", U"1", U"1", U"3", U"3", U"5", U"7", U"9", U"11", U"13", U"15"}, random) +
           U"/" + oneOf({U"2", U"4", U"8", U"16", U"32", U"3"}, random) +
           oneOf({U"", U"\"", U"\"", U" in"}, random);
  }
  if (random.chance(0.78)) return number(random);
  return number(random) + oneOf({U"mm", U"mm", U"mm", U" mm", U" mm", U"MM", U"cm", U" cm", U"m", U" m",
                                 U"in", U" in", U"\"", U"\""},
                                random);
}

Text count(Random& random) {
  return random.chance(0.85) ? Text(1, U'2' + random.integer(0, 7)) : wholeNumber(2, random);
}

Text counted(const Text& size, Random& random) {
  const Text times = oneOf({U"×", U"×", U"x", U"x", U"X"}, random);
  if (random.chance(0.72))
    return size + (random.chance(0.04) ? oneOf({U" TYP", U" THRU", U" thru", U" typ"}, random) : U"");
  if (random.chance(0.85))
    return count(random) + (random.chance(0.07) ? U"-" : times) + oneOf({U"", U"", U" "}, random) + size;
  return size + (random.chance(0.5) ? U" " + times + count(random) : U" (" + count(random) + times + U")");
}

Text word(Random& random) {
  if (random.chance(0.45)) {
    // Letters about as common as in prose.
    constexpr std::u32string_view kLetters = U"eeeetttaaaooiiinnnsssrrhhllddccuummfpgwybvkxjqz";
    Text text;
    for (int i = random.integer(2, 8); i > 0; --i) text += kLetters[random.index(kLetters.size())];
    return text;
  }
  return oneOf(
      {U"top",    U"side",  U"front", U"back",   U"base",  U"lid",   U"plate",    U"bracket", U"hole",
       U"holes",  U"slot",  U"cut",   U"fold",   U"bend",  U"ply",   U"oak",      U"steel",   U"alu",
       U"brass",  U"mdf",   U"felt",  U"thick",  U"view",  U"left",  U"right",    U"motor",   U"cover",
       U"washer", U"shaft", U"tap",   U"drill",  U"note",  U"scale", U"engrave",  U"glue",    U"here",
       U"make",   U"off",   U"all",   U"round",  U"sharp", U"edge",  U"material", U"acrylic", U"wood",
       U"panel",  U"door",  U"box",   U"bottom", U"ok",    U"not",   U"to",       U"is"},
      random);
}

}  // namespace

std::u32string randomSize(SizeKind kind, Random& random) {
  switch (kind) {
    case SizeKind::Radius:
      return counted(
          oneOf({U"R", U"R", U"R", U"R", U"R", U"r", U"R ", U"R=", U"r="}, random) + length(random), random);
    case SizeKind::Diameter:
      if (random.chance(0.04)) return counted(length(random) + oneOf({U"Ø", U" Ø", U" DIA"}, random), random);
      return counted(
          oneOf({U"Ø", U"Ø", U"Ø", U"Ø", U"Ø", U"Ø", U"Ø", U"φ", U"φ", U"φ", U"Ø ", U"Ø=", U"D", U"d="},
                random) +
              length(random),
          random);
    case SizeKind::Angle:
      return (random.chance(0.8) ? wholeNumber(random.oneOf({1, 2, 2, 2, 2, 3}), random) : number(random)) +
             U"°";
    case SizeKind::Plain:
      return length(random);
    case SizeKind::Note:
      break;
  }
  return randomNote(random);
}

std::u32string randomNote(Random& random) {
  Text text = word(random);
  for (int more = random.oneOf({0, 0, 0, 1, 1, 2}); more > 0; --more) text += U" " + word(random);
  const size_t capitals = random.oneOf({size_t{0}, size_t{1}, text.size(), text.size()});
  for (size_t i = 0; i < capitals; ++i) text[i] = text[i] == U' ' ? U' ' : text[i] - U'a' + U'A';
  switch (random.integer(0, 24)) {
    case 0:
    case 1:
      return wholeNumber(1, random) + oneOf({U"mm ", U" mm ", U" ", U"x "}, random) + text;
    case 2:
      return text + oneOf({U" ", U" ", U": ", U" x", U"-"}, random) + number(random);
    case 3:
      return oneOf({U"M", U"t=", U"T=", U"v", U"h=", U"1:"}, random) + wholeNumber(1, random);
    case 4:
      return oneOf({U"A", U"B", U"C", U"A-A", U"a", U"b", U"h", U"w", U"y"}, random);
    default:
      return text;
  }
}

}  // namespace inkcad
