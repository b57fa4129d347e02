-- Members of a sorted set from one position up to, but not including, another.
-- KEYS: the set. ARGV: a score and a member for each position; how many to give; and 'last' or 'first'.
-- Returns members and scores, in rising order.
local index, count = KEYS[1], tonumber(ARGV[5])

-- Lua's own comparison follows the locale, and a sorted set's does not.
local function precedes(one, other)
  for i = 1, math.min(#one, #other) do
    if one:byte(i) ~= other:byte(i) then return one:byte(i) < other:byte(i) end
  end
  return #one < #other
end

local function whole(number) return string.format('%d', number) end

-- Any number of members may share a score, and the one that is named may have gone.
local function rank_of(score, member)
  local low, high = redis.call('ZCOUNT', index, '-inf', '(' .. score), redis.call('ZCOUNT', index, '-inf', score)
  while low < high do
    local middle = math.floor((low + high) / 2)
    local found = redis.call('ZRANGE', index, whole(middle), whole(middle))[1]
    if precedes(found, member) then low = middle + 1 else high = middle end
  end
  return low
end

local start, stop = rank_of(ARGV[1], ARGV[2]), rank_of(ARGV[3], ARGV[4])
if start >= stop then return {} end
if ARGV[6] == 'last' then start = math.max(start, stop - count) else stop = math.min(stop, start + count) end
return redis.call('ZRANGE', index, whole(start), whole(stop - 1), 'WITHSCORES')
