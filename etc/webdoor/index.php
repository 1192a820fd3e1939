<?php

// Passes each request on to `chesshive serve`, vouching for the user whom the BBS has signed in.

declare(strict_types=1);

require_once __DIR__ . '/../_doorsdk/php/helpers.php';

function stop(int $status, string $text = ''): never
{
    http_response_code($status);
    header('Content-Type: text/plain; charset=utf-8');
    exit($text);
}

function oneLine(string $text): string
{
    return preg_replace('/[\x00-\x1F\x7F]/', ' ', $text);
}

// The user's record holds their password's hash too, so only the names are taken.
$user = \WebDoorSDK\requireAuth();
[$name, $realName] = [(string) $user['username'], (string) ($user['real_name'] ?? '')];
if (!\WebDoorSDK\isDoorEnabled('chesshive')) {
    stop(403, 'This door is not enabled.');
}
$settings = require __DIR__ . '/settings.php';
if ($settings['secret'] === '') {
    stop(503, 'The sysop has yet to put the secret in settings.php.');
}

$path = $_SERVER['PATH_INFO'] ?? '';
if ($path === '') {
    header('Location: ' . $_SERVER['SCRIPT_NAME'] . '/index.html');
    stop(302);
}
// An event stream would hold one of PHP's workers for good. Without one, the pages poll.
if ($path === '/events') {
    stop(204);
}

// The BBS checks no CSRF token, so the server must see where the browser says that a post is from.
$headers = [
    'X-ChessHive-User: ' . oneLine($name),
    'X-ChessHive-Real-Name: ' . oneLine($realName),
    'X-ChessHive-Secret: ' . $settings['secret'],
];
foreach (['Host', 'Origin', 'Sec-Fetch-Site', 'If-None-Match'] as $header) {
    $value = $_SERVER['HTTP_' . strtoupper(strtr($header, '-', '_'))] ?? null;
    if ($value !== null) {
        $headers[] = "$header: " . oneLine($value);
    }
}
$headers[] = 'Content-Type: application/json';

$target = implode('/', array_map('rawurlencode', explode('/', $path))) . '?' . http_build_query($_GET);
$reply = @fopen($settings['server'] . $target, 'r', false, stream_context_create(['http' => [
    'method' => $_SERVER['REQUEST_METHOD'],
    'header' => $headers,
    'content' => file_get_contents('php://input', length: 8192),
    'follow_location' => false,
    'ignore_errors' => true,
    'timeout' => 30,
]]));
if ($reply === false) {
    stop(502, 'ChessHive is not running.');
}

$lines = stream_get_meta_data($reply)['wrapper_data'];
http_response_code((int) explode(' ', $lines[0])[1]);
foreach (preg_grep('/^(Content-(Type|Disposition|Security-Policy)|Cache-Control|ETag|X-Content-Type-Options):/i', $lines) as $line) {
    header($line);
}
fpassthru($reply);
