-- Each enemy is a function that runs for ever, and waits for the next tick by yielding.
-- From C: position(), place(x, y), aim(), shoot(angle, speed), polar(angle, length) and random(low, high).
local TAU = 6.2831853

local function wait(ticks)
    for _ = 1, ticks do coroutine.yield() end
end

local function glide(to_x, to_y, ticks)
    local x, y = position()
    for tick = 1, ticks do
        local t = tick / ticks
        local eased = t * t * (3 - 2 * t)
        place(x + (to_x - x) * eased, y + (to_y - y) * eased)
        wait(1)
    end
end

local function ring(count, angle, speed)
    for i = 1, count do shoot(angle + TAU * i / count, speed) end
end

local function spinner()
    glide(0, -70, 20)
    local angle = 0
    while true do
        ring(5, angle, 2.2)
        angle = angle + 0.17
        wait(5)
    end
end

local function hunter()
    while true do
        glide(random(-420, -200), random(-220, 60), 50)
        local angle = aim()
        for _ = 1, 5 do
            for side = -1, 1 do shoot(angle + side * 0.2, 4) end
            wait(4)
        end
    end
end

local function bomber()
    local angle = 0
    while true do
        local x, y = polar(angle, 90)
        glide(300 + x, -110 + y, 45)
        ring(36, angle, 1.6)
        angle = angle + 2.4
    end
end

return spinner, hunter, bomber
