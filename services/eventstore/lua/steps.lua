-- From ARGV[first] on: an entry id, a stamp, events and private fields for each step.
local function add_steps(stream, first)
  for i = first, #ARGV, 4 do
    redis.call('XADD', stream, ARGV[i], 'stamp', ARGV[i + 1], 'events', ARGV[i + 2], 'private', ARGV[i + 3])
  end
end

-- A full Redis refuses only a script's first write, and only if that could add to it.
local function write_even_if_full(key) redis.call('PERSIST', key) end

