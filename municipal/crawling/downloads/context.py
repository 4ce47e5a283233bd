"""What the parts of a download know of their crawl: the spider, and the keys of a request's meta."""

from typing import TYPE_CHECKING, cast

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

if TYPE_CHECKING:
    from municipal.spiders.city import CitySpider

IS_ROBOTS = "is_robots_txt"
CRAWL_DELAY = "crawl_delay"
SITEMAPS = "sitemaps"  # those that the host's robots.txt names, for the spider
TIME_SPENT = "time_spent"  # seconds on the wire so far, which redirects and retries inherit

# A setting for the processes of one recrawl or one Scrapyd node, and not for users: where they take turns.
TURNS_FOLDER = "_TURNS_FOLDER"


def spider_of(crawler: Crawler) -> "CitySpider":
    """A part that needs a city stands aside for other spiders, such as that of `scrapy shell`."""
    if not hasattr(crawler.spider, "city"):
        raise NotConfigured
    return cast("CitySpider", crawler.spider)
