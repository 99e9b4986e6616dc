-- Has wrk check in new users until its time is up, and print the 99th percentile: wrk ... URL -- PATH API_KEY
-- PATH has %d where each user's number goes.
local sent, path, headers = 0, nil, nil

function init(args)
  path, headers = args[1], { Authorization = "Bearer " .. args[2] }
end

function request()
  sent = sent + 1
  return wrk.format("POST", path:format(sent), headers, "")
end

function done(summary, latency)
  local failed = 0
  for _, count in pairs(summary.errors) do failed = failed + count end
  print(string.format("failed %d p99 %d", failed, latency:percentile(99)))
end
