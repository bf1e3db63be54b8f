// Reads keys as they are pressed, where the program runs in a POSIX terminal.
#pragma once

#if __has_include(<termios.h>)
#include <cstdio>

#include <termios.h>
#include <unistd.h>

class Terminal {
public:
    Terminal() {
        is_open_ = isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1 && tcgetattr(STDIN_FILENO, &before_) == 0;
        if (!is_open_) return;
        termios raw = before_;
        raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG); // Ctrl-C comes as a key, so the destructor runs.
        raw.c_cc[VMIN] = 0;
        raw.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &raw);
        std::printf("\033[2J\033[?25l"); // Clears the screen, and hides the cursor.
    }
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() {
        if (!is_open_) return;
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &before_);
        std::printf("\033[?25h");
    }

    [[nodiscard]] bool is_open() const { return is_open_; }

    // The next key that is waiting, or 0.
    [[nodiscard]] char key() const {
        char pressed = 0;
        return is_open_ && read(STDIN_FILENO, &pressed, 1) == 1 ? pressed : '\0';
    }

private:
    termios before_{};
    bool is_open_ = false;
};
#else
class Terminal {
public:
    [[nodiscard]] bool is_open() const { return false; }
    [[nodiscard]] char key() const { return 0; }
};
#endif
