#pragma once

namespace cairn {

/// Lets a world step on the game's own threads.
class JobSystem {
public:
    /// A share of a step. It does not throw.
    class Job {
    public:
        virtual void run(int index) noexcept = 0;

    protected:
        ~Job() = default;
    };

    virtual ~JobSystem() = default;

    /// Calls `job.run(i)` once for each i from 0 to `count - 1`, and returns when all of those have returned.
    /// They may run on any threads, in any order, together or one after another. A step makes one such call at the
    /// most, unless `takes_many_calls`.
    virtual void parallel_for(int count, Job& job) = 0;

    /// Whether a step may make a call for each of its parallel stages, up to a few dozen. The threads are then free for
    /// other work in between. Otherwise they sleep there, inside their jobs. Say yes where a call is cheap, as in a
    /// pool.
    [[nodiscard]] virtual bool takes_many_calls() const { return false; }
};

} // namespace cairn
