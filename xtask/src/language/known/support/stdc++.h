// Stands in for GCC's catch-all header. It is searched last, so the compiler's own wins.
#ifndef JUDGE_CATCH_ALL
#define JUDGE_CATCH_ALL

#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfloat>
#include <climits>
#include <clocale>
#include <cmath>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <algorithm>
#include <bitset>
#include <complex>
#include <deque>
#include <exception>
#include <fstream>
#include <functional>
#include <iomanip>
#include <ios>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <new>
#include <numeric>
#include <ostream>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <typeinfo>
#include <utility>
#include <valarray>
#include <vector>

#if __cplusplus >= 201103L
#include <cfenv>
#include <cinttypes>
#include <cstdint>
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <forward_list>
#include <future>
#include <initializer_list>
#include <mutex>
#include <random>
#include <ratio>
#include <regex>
#include <thread>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#endif

#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <optional>
#include <string_view>
#include <variant>
#endif

#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#endif

#if __cplusplus >= 202002L && __has_include(<format>)
#include <format>
#endif

// Solutions use these two of GCC's. Clang's library has a `__gcd` for unsigned numbers only.
#if defined(_LIBCPP_VERSION) && __cplusplus >= 201103L
namespace std {
inline long long __gcd(long long a, long long b) { return b ? __gcd(b, a % b) : a; }
inline long __gcd(long a, long b) { return b ? __gcd(b, a % b) : a; }
inline int __gcd(int a, int b) { return b ? __gcd(b, a % b) : a; }
template <class T> constexpr T __lg(T n) { return 63 - __builtin_clzll(n); }
}
#endif

#endif
