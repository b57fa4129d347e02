-- Removes a game's stream and every entry that points to it.
-- KEYS: the stream, the attempts hash, the create's claim (or the stream again), then the sorted sets.
-- ARGV: game id, channel, notice, then the game's member of each sorted set.
-- Returns 1 if there was a stream, else 0.
local stream, attempts, claim = KEYS[1], KEYS[2], KEYS[3]
local game_id = ARGV[1]

-- A claim that has run out may since have gone to another game.
if claim ~= stream and redis.call('GET', claim) == game_id then redis.call('DEL', claim) end
for i = 4, #KEYS do redis.call('ZREM', KEYS[i], ARGV[i]) end
redis.call('HDEL', attempts, game_id)
local existed = redis.call('DEL', stream)
if existed == 1 then redis.call('PUBLISH', ARGV[2], ARGV[3]) end
return existed
