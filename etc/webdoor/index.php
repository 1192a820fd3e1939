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

function encodedPath(string $path): string
{
    return implode('/', array_map('rawurlencode', explode('/', $path)));
}

// Where a link in the file at $base leads, as an address of this script.
function throughDoor(string $link, string $base): string
{
    if (preg_match('~^([a-z][a-z0-9+.-]*:|[/#?]|$)~i', $link)) {
        return $link;
    }
    $length = strcspn($link, '?#');
    $names = array_slice(explode('/', $base), 1, -1);
    foreach (explode('/', rawurldecode(substr($link, 0, $length))) as $name) {
        if ($name === '..') {
            array_pop($names);
        } elseif ($name !== '.') {
            $names[] = $name;
        }
    }
    $rest = preg_replace('/^\?/', '&', substr($link, $length));
    return 'index.php?path=' . encodedPath('/' . implode('/', $names)) . $rest;
}

// What players write is escaped, quotes included, so only the page's own links match.
function withLinksThroughDoor(string $body, string $type, string $base): string
{
    $pattern = match (strtok($type, ';')) {
        'text/html', 'application/atom+xml' => '/(\s(?:href|src)=")([^"]*)/',
        'text/css' => '/(\burl\(["\']?)([^"\')]*)/',
        default => null,
    };
    $rewrite = fn (array $found) => $found[1] . throughDoor($found[2], $base);
    return $pattern === null ? $body : preg_replace_callback($pattern, $rewrite, $body);
}

// The user's record holds their password's hash too, so only the names are taken.
$user = \WebDoorSDK\requireAuth();
[$name, $realName] = [(string) $user['username'], (string) ($user['real_name'] ?? '')];
if (!\WebDoorSDK\isDoorEnabled('chesshive')) {
    stop(403, 'This door is not enabled.');
}
// The BBS's session is locked while it is open, which would make a page's requests take turns.
session_write_close();
$settings = require __DIR__ . '/settings.php';
if ($settings['secret'] === '') {
    stop(503, 'The sysop has yet to put the secret in settings.php.');
}

// The BBS's own Caddy and nginx configs run a script only if the path ends with its name, so pages
// are index.php?path=/games/1.html. Where index.php/games/1.html arrives, its links work as they are.
$pathInfo = $_SERVER['PATH_INFO'] ?? '';
$isByPathInfo = !isset($_GET['path']) && $pathInfo !== '' && $pathInfo !== $_SERVER['SCRIPT_NAME'];
$path = $isByPathInfo ? $pathInfo : ($_GET['path'] ?? '/index.html');
unset($_GET['path']);
if (!is_string($path) || !str_starts_with($path, '/')) {
    stop(400, 'The path must start with a slash.');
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
foreach (['Accept', 'Host', 'Origin', 'Sec-Fetch-Site', 'If-None-Match'] as $header) {
    $value = $_SERVER['HTTP_' . strtoupper(strtr($header, '-', '_'))] ?? null;
    if ($value !== null) {
        $headers[] = "$header: " . oneLine($value);
    }
}
$headers[] = 'Content-Type: application/json';

$target = encodedPath($path) . '?' . http_build_query($_GET);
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
// Otherwise a browser would save every file as index.php.
if (preg_match('~/([\w.-]+\.(pgn|json))$~D', $path, $file)) {
    header("Content-Disposition: inline; filename=\"$file[1]\"");
}
foreach (preg_grep('/^(Content-(Type|Disposition|Security-Policy)|Cache-Control|ETag|X-Content-Type-Options):/i', $lines) as $line) {
    header($line);
}
$type = trim(substr((string) current(preg_grep('/^Content-Type:/i', $lines)), strlen('Content-Type:')));
$body = stream_get_contents($reply);
echo $isByPathInfo ? $body : withLinksThroughDoor($body, $type, $path);
