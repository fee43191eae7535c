// A game's state as C++17 would have it. The table is C, so this says where C++ has put each member.
#include "cpp_game.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <tickwell/tickwell.h>

namespace rules {
constexpr std::size_t MAX_ENEMIES = 1'0;
inline constexpr float SECONDS = 1.5f;
constexpr auto TRAIL = int(SECONDS * 4);
enum class Kind : std::uint8_t { Walker, Bat, Ghost, Count };
enum Mood { Calm, Angry };
namespace detail::deep {
using Health = std::int16_t;
}
} // namespace rules

namespace {
using namespace rules;

struct Tag {};

class alignas(16) Enemy {
  public:
    static constexpr int SLOTS = 3;
    Enemy() = default;
    explicit Enemy(int first) : health(static_cast<detail::deep::Health>(first)), slots{} {
    }
    bool operator==(const Enemy &other) const noexcept {
        return health == other.health;
    }
    explicit operator bool() const {
        return mood == Angry;
    }
    auto is_dead() const -> bool;
    template <typename T> T scaled(T by) const {
        return by * health;
    }
    friend bool is_same(const Enemy &a, const Enemy &b) {
        return a == b;
    }

    Kind kind = Kind::Bat;
    rules::detail::deep::Health health{3};
    std::int32_t mood = 0, slots[SLOTS] = {1, 2};
    Tag tag;
    bool is_awake = true;
};

auto Enemy::is_dead() const -> bool {
    return health <= 0;
}

struct State {
    std::array<Enemy, MAX_ENEMIES> enemies;
    tw_vec2 trail[TRAIL];
    int kills[static_cast<int>(Kind::Count)];
    std::array<std::array<char, 3>, 2> board;
    TW_POOL(Enemy, 2) pool;
    struct Score {
        unsigned long long points;
    } score;
};

struct Base {
    int id;
};

struct Derived : Base {
    int more;
};

struct Virtual {
    virtual ~Virtual() {
    }
};

template <typename T> struct Box { T inside; };

struct Boxed {
    Box<Base> box;
    std::vector<std::string> names;
};
} // namespace

void cpp_take(tw_sim *sim, int count) {
    auto &state = *static_cast<State *>(tw_state(sim));
    const std::vector<int> numbers{1, 2};
    for (auto &enemy : state.enemies) {
        const auto spawn = [&](int) { tw_post(sim, "spawned", &enemy); };
        spawn(enemy.is_dead() ? enemy.scaled<int>(2) : numbers[0]);
    }
    tw_state_take(sim, static_cast<uint32_t>(count * sizeof(State::Score)));
    tw_state_take(sim, sizeof(Derived));
    tw_state_take(sim, sizeof(Virtual));
    tw_state_take(sim, sizeof(Boxed));
}

#define PLACE(Type, name) \
    { #Type, #name, sizeof(Type), offsetof(Type, name), sizeof(Type::name) }

const CppPlace cpp_places[] = {PLACE(Enemy, kind),  PLACE(Enemy, health),   PLACE(Enemy, slots),
                               PLACE(Enemy, tag),   PLACE(Enemy, is_awake), PLACE(State, enemies),
                               PLACE(State, trail), PLACE(State, kills),    PLACE(State, board),
                               PLACE(State, pool),  PLACE(State, score),    {}};
