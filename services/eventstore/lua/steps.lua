-- From ARGV[first] on: an entry id, a stamp, events and private fields for each step.
local function add_steps(stream, first)
  for i = first, #ARGV, 4 do
    local stamp, events, private = ARGV[i + 1], ARGV[i + 2], ARGV[i + 3]
    local dot = string.find(stamp, '.', 1, true)
    if dot then
      local salt, generation = stamp:sub(1, dot - 1), stamp:sub(dot + 1)
      redis.call('XADD', stream, ARGV[i], 'stamp', salt, 'events', events, 'private', private, 'generation', generation)
    else
      redis.call('XADD', stream, ARGV[i], 'stamp', stamp, 'events', events, 'private', private)
    end
  end
end

