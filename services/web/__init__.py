"""The web table: a page that is a client of the public API like any other."""

from fastapi import FastAPI, HTTPException, Request, Response

from services.web.assets import load_assets


def add_web_table(app: FastAPI) -> None:
    """Serves the page at `/`, its files under `/static/`, and the API's reference at `/docs`."""
    assets = load_assets()

    async def serve(request: Request) -> Response:
        name = request.path_params.get("name")
        asset = assets.get(request.scope["route"].path if name is None else f"/static/{name}")
        if asset is None:
            raise HTTPException(404)
        return asset.answer(request.headers)

    for path in ("/", "/docs", "/static/{name:path}"):
        app.add_api_route(path, serve, methods=["GET", "HEAD"], include_in_schema=False, name="web_table")
